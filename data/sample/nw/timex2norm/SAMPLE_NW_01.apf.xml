<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_NW_01.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="SAMPLE_NW_01">
  <entity ID="SAMPLE_NW_01-E1" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_01-E1-1" TYPE="NAM">
      <extent><charseq START="44" END="55">Marta Okafor</charseq></extent>
      <head><charseq START="44" END="55">Marta Okafor</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E1-2" TYPE="NOM">
      <extent><charseq START="58" END="77">the mayor of Lisbury</charseq></extent>
      <head><charseq START="62" END="66">mayor</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E1-3" TYPE="PRO">
      <extent><charseq START="147" END="149">She</charseq></extent>
      <head><charseq START="147" END="149">She</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E1-4" TYPE="NAM">
      <extent><charseq START="309" END="314">Okafor</charseq></extent>
      <head><charseq START="309" END="314">Okafor</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E1-5" TYPE="PRO">
      <extent><charseq START="355" END="355">I</charseq></extent>
      <head><charseq START="355" END="355">I</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E1-6" TYPE="PRO">
      <extent><charseq START="398" END="400">she</charseq></extent>
      <head><charseq START="398" END="400">she</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E1-7" TYPE="NOM">
      <extent><charseq START="408" END="416">The mayor</charseq></extent>
      <head><charseq START="412" END="416">mayor</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_01-E2" TYPE="GPE">
    <entity_mention ID="SAMPLE_NW_01-E2-1" TYPE="NAM">
      <extent><charseq START="71" END="77">Lisbury</charseq></extent>
      <head><charseq START="71" END="77">Lisbury</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E2-2" TYPE="NOM">
      <extent><charseq START="100" END="107">the city</charseq></extent>
      <head><charseq START="104" END="107">city</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E2-3" TYPE="PRO">
      <extent><charseq START="121" END="123">its</charseq></extent>
      <head><charseq START="121" END="123">its</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E2-4" TYPE="NAM">
      <extent><charseq START="429" END="435">Lisbury</charseq></extent>
      <head><charseq START="429" END="435">Lisbury</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_01-E3" TYPE="FAC">
    <entity_mention ID="SAMPLE_NW_01-E3-1" TYPE="NOM">
      <extent><charseq START="121" END="137">its oldest bridge</charseq></extent>
      <head><charseq START="132" END="137">bridge</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E3-2" TYPE="NOM">
      <extent><charseq START="208" END="217">The bridge</charseq></extent>
      <head><charseq START="212" END="217">bridge</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E3-3" TYPE="PRO">
      <extent><charseq START="261" END="262">it</charseq></extent>
      <head><charseq START="261" END="262">it</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_01-E4" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_01-E4-1" TYPE="NOM">
      <extent><charseq START="156" END="164">reporters</charseq></extent>
      <head><charseq START="156" END="164">reporters</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_01-E5" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_01-E5-1" TYPE="NOM">
      <extent><charseq START="171" END="179">engineers</charseq></extent>
      <head><charseq START="171" END="179">engineers</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E5-2" TYPE="PRO">
      <extent><charseq START="194" END="198">their</charseq></extent>
      <head><charseq START="194" END="198">their</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_01-E6" TYPE="VEH">
    <entity_mention ID="SAMPLE_NW_01-E6-1" TYPE="NOM">
      <extent><charseq START="246" END="252">a truck</charseq></extent>
      <head><charseq START="248" END="252">truck</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_01-E7" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_01-E7-1" TYPE="NOM">
      <extent><charseq START="265" END="274">The driver</charseq></extent>
      <head><charseq START="269" END="274">driver</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E7-2" TYPE="NAM">
      <extent><charseq START="277" END="287">Paul Renner</charseq></extent>
      <head><charseq START="277" END="287">Paul Renner</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E7-3" TYPE="PRO">
      <extent><charseq START="295" END="297">his</charseq></extent>
      <head><charseq START="295" END="297">his</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_01-E8" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_01-E8-1" TYPE="NOM">
      <extent><charseq START="324" END="332">residents</charseq></extent>
      <head><charseq START="324" END="332">residents</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E8-2" TYPE="PRO">
      <extent><charseq START="338" END="342">their</charseq></extent>
      <head><charseq START="338" END="342">their</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_01-E8-3" TYPE="PRO">
      <extent><charseq START="367" END="370">they</charseq></extent>
      <head><charseq START="367" END="370">they</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

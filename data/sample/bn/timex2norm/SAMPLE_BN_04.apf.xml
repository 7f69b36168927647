<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_BN_04.sgm" SOURCE="broadcast news" TYPE="text">
<document DOCID="SAMPLE_BN_04">
  <entity ID="SAMPLE_BN_04-E1" TYPE="ORG">
    <entity_mention ID="SAMPLE_BN_04-E1-1" TYPE="NOM">
      <extent><charseq START="45" END="60">Police in Tucson</charseq></extent>
      <head><charseq START="45" END="50">Police</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E1-2" TYPE="PRO">
      <extent><charseq START="110" END="113">They</charseq></extent>
      <head><charseq START="110" END="113">They</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_04-E2" TYPE="GPE">
    <entity_mention ID="SAMPLE_BN_04-E2-1" TYPE="NAM">
      <extent><charseq START="55" END="60">Tucson</charseq></extent>
      <head><charseq START="55" END="60">Tucson</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_04-E3" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_04-E3-1" TYPE="NOM">
      <extent><charseq START="76" END="107">a man who robbed a jewelry store</charseq></extent>
      <head><charseq START="78" END="80">man</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E3-2" TYPE="PRO">
      <extent><charseq START="82" END="84">who</charseq></extent>
      <head><charseq START="82" END="84">who</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E3-3" TYPE="PRO">
      <extent><charseq START="119" END="120">he</charseq></extent>
      <head><charseq START="119" END="120">he</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E3-4" TYPE="NOM">
      <extent><charseq START="240" END="246">The man</charseq></extent>
      <head><charseq START="244" END="246">man</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E3-5" TYPE="PRO">
      <extent><charseq START="274" END="275">he</charseq></extent>
      <head><charseq START="274" END="275">he</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E3-6" TYPE="PRO">
      <extent><charseq START="331" END="333">him</charseq></extent>
      <head><charseq START="331" END="333">him</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_04-E4" TYPE="FAC">
    <entity_mention ID="SAMPLE_BN_04-E4-1" TYPE="NOM">
      <extent><charseq START="93" END="107">a jewelry store</charseq></extent>
      <head><charseq START="103" END="107">store</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E4-2" TYPE="NOM">
      <extent><charseq START="130" END="138">the store</charseq></extent>
      <head><charseq START="134" END="138">store</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_04-E5" TYPE="WEA">
    <entity_mention ID="SAMPLE_BN_04-E5-1" TYPE="NOM">
      <extent><charseq START="145" END="151">a rifle</charseq></extent>
      <head><charseq START="147" END="151">rifle</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E5-2" TYPE="PRO">
      <extent><charseq START="165" END="166">it</charseq></extent>
      <head><charseq START="165" END="166">it</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E5-3" TYPE="NOM">
      <extent><charseq START="316" END="322">the gun</charseq></extent>
      <head><charseq START="320" END="322">gun</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_04-E6" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_04-E6-1" TYPE="NOM">
      <extent><charseq START="171" END="177">a clerk</charseq></extent>
      <head><charseq START="173" END="177">clerk</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E6-2" TYPE="NOM">
      <extent><charseq START="180" END="188">The
clerk</charseq></extent>
      <head><charseq START="184" END="188">clerk</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E6-3" TYPE="NAM">
      <extent><charseq START="191" END="200">Emily Tran</charseq></extent>
      <head><charseq START="191" END="200">Emily Tran</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E6-4" TYPE="PRO">
      <extent><charseq START="208" END="210">she</charseq></extent>
      <head><charseq START="208" END="210">she</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E6-5" TYPE="PRO">
      <extent><charseq START="227" END="229">her</charseq></extent>
      <head><charseq START="227" END="229">her</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E6-6" TYPE="NAM">
      <extent><charseq START="336" END="339">Tran</charseq></extent>
      <head><charseq START="336" END="339">Tran</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E6-7" TYPE="PRO">
      <extent><charseq START="346" END="348">she</charseq></extent>
      <head><charseq START="346" END="348">she</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_04-E7" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_04-E7-1" TYPE="NOM">
      <extent><charseq START="227" END="237">her manager</charseq></extent>
      <head><charseq START="231" END="237">manager</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_04-E8" TYPE="VEH">
    <entity_mention ID="SAMPLE_BN_04-E8-1" TYPE="NOM">
      <extent><charseq START="256" END="267">a stolen van</charseq></extent>
      <head><charseq START="265" END="267">van</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E8-2" TYPE="PRO">
      <extent><charseq START="285" END="286">it</charseq></extent>
      <head><charseq START="285" END="286">it</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_04-E9" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_04-E9-1" TYPE="NOM">
      <extent><charseq START="301" END="308">Officers</charseq></extent>
      <head><charseq START="301" END="308">Officers</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_04-E9-2" TYPE="PRO">
      <extent><charseq START="365" END="368">them</charseq></extent>
      <head><charseq START="365" END="368">them</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

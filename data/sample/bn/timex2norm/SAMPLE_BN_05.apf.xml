<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_BN_05.sgm" SOURCE="broadcast news" TYPE="text">
<document DOCID="SAMPLE_BN_05">
  <entity ID="SAMPLE_BN_05-E1" TYPE="LOC">
    <entity_mention ID="SAMPLE_BN_05-E1-1" TYPE="NAM">
      <extent><charseq START="45" END="59">The Alder River</charseq></extent>
      <head><charseq START="49" END="59">Alder River</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E1-2" TYPE="NOM">
      <extent><charseq START="96" END="104">The river</charseq></extent>
      <head><charseq START="100" END="104">river</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E1-3" TYPE="PRO">
      <extent><charseq START="135" END="136">it</charseq></extent>
      <head><charseq START="135" END="136">it</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E1-4" TYPE="NOM">
      <extent><charseq START="340" END="348">the river</charseq></extent>
      <head><charseq START="344" END="348">river</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_05-E2" TYPE="GPE">
    <entity_mention ID="SAMPLE_BN_05-E2-1" TYPE="NOM">
      <extent><charseq START="73" END="93">the town of Millbrook</charseq></extent>
      <head><charseq START="77" END="80">town</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E2-2" TYPE="NAM">
      <extent><charseq START="85" END="93">Millbrook</charseq></extent>
      <head><charseq START="85" END="93">Millbrook</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E2-3" TYPE="NAM">
      <extent><charseq START="290" END="298">Millbrook</charseq></extent>
      <head><charseq START="290" END="298">Millbrook</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_05-E3" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_05-E3-1" TYPE="NOM">
      <extent><charseq START="155" END="174">Two hundred families</charseq></extent>
      <head><charseq START="167" END="174">families</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E3-2" TYPE="PRO">
      <extent><charseq START="186" END="190">their</charseq></extent>
      <head><charseq START="186" END="190">their</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E3-3" TYPE="PRO">
      <extent><charseq START="235" END="238">them</charseq></extent>
      <head><charseq START="235" END="238">them</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_05-E4" TYPE="FAC">
    <entity_mention ID="SAMPLE_BN_05-E4-1" TYPE="NOM">
      <extent><charseq START="186" END="196">their homes</charseq></extent>
      <head><charseq START="192" END="196">homes</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_05-E5" TYPE="ORG">
    <entity_mention ID="SAMPLE_BN_05-E5-1" TYPE="NAM">
      <extent><charseq START="199" END="211">The Red Cross</charseq></extent>
      <head><charseq START="203" END="211">Red Cross</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E5-2" TYPE="PRO">
      <extent><charseq START="218" END="219">it</charseq></extent>
      <head><charseq START="218" END="219">it</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_05-E6" TYPE="FAC">
    <entity_mention ID="SAMPLE_BN_05-E6-1" TYPE="NOM">
      <extent><charseq START="243" END="250">a school</charseq></extent>
      <head><charseq START="245" END="250">school</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E6-2" TYPE="NOM">
      <extent><charseq START="393" END="402">the
school</charseq></extent>
      <head><charseq START="397" END="402">school</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_05-E7" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_05-E7-1" TYPE="NAM">
      <extent><charseq START="253" END="264">George Novak</charseq></extent>
      <head><charseq START="253" END="264">George Novak</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E7-2" TYPE="NOM">
      <extent><charseq START="267" END="274">a farmer</charseq></extent>
      <head><charseq START="269" END="274">farmer</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E7-3" TYPE="PRO">
      <extent><charseq START="304" END="306">his</charseq></extent>
      <head><charseq START="304" END="306">his</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E7-4" TYPE="PRO">
      <extent><charseq START="314" END="315">He</charseq></extent>
      <head><charseq START="314" END="315">He</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E7-5" TYPE="PRO">
      <extent><charseq START="322" END="323">he</charseq></extent>
      <head><charseq START="322" END="323">he</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E7-6" TYPE="NAM">
      <extent><charseq START="359" END="363">Novak</charseq></extent>
      <head><charseq START="359" END="363">Novak</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_05-E7-7" TYPE="PRO">
      <extent><charseq START="369" END="371">his</charseq></extent>
      <head><charseq START="369" END="371">his</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_05-E8" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_05-E8-1" TYPE="NOM">
      <extent><charseq START="369" END="378">his sister</charseq></extent>
      <head><charseq START="373" END="378">sister</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

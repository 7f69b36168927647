<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_BN_01.sgm" SOURCE="broadcast news" TYPE="text">
<document DOCID="SAMPLE_BN_01">
  <entity ID="SAMPLE_BN_01-E1" TYPE="FAC">
    <entity_mention ID="SAMPLE_BN_01-E1-1" TYPE="NOM">
      <extent><charseq START="62" END="82">a warehouse in Dayton</charseq></extent>
      <head><charseq START="64" END="72">warehouse</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E1-2" TYPE="NOM">
      <extent><charseq START="116" END="127">the building</charseq></extent>
      <head><charseq START="120" END="127">building</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E1-3" TYPE="PRO">
      <extent><charseq START="165" END="166">it</charseq></extent>
      <head><charseq START="165" END="166">it</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E1-4" TYPE="NOM">
      <extent><charseq START="317" END="329">the
warehouse</charseq></extent>
      <head><charseq START="321" END="329">warehouse</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_01-E2" TYPE="GPE">
    <entity_mention ID="SAMPLE_BN_01-E2-1" TYPE="NAM">
      <extent><charseq START="77" END="82">Dayton</charseq></extent>
      <head><charseq START="77" END="82">Dayton</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E2-2" TYPE="NOM">
      <extent><charseq START="332" END="339">The city</charseq></extent>
      <head><charseq START="336" END="339">city</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E2-3" TYPE="PRO">
      <extent><charseq START="370" END="371">it</charseq></extent>
      <head><charseq START="370" END="371">it</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_01-E3" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_01-E3-1" TYPE="NOM">
      <extent><charseq START="95" END="106">Firefighters</charseq></extent>
      <head><charseq START="95" END="106">Firefighters</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E3-2" TYPE="PRO">
      <extent><charseq START="145" END="148">they</charseq></extent>
      <head><charseq START="145" END="148">they</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_01-E4" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_01-E4-1" TYPE="NOM">
      <extent><charseq START="169" END="177">The owner</charseq></extent>
      <head><charseq START="173" END="177">owner</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E4-2" TYPE="NAM">
      <extent><charseq START="180" END="191">Rosa
Delgado</charseq></extent>
      <head><charseq START="180" END="191">Rosa
Delgado</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E4-3" TYPE="PRO">
      <extent><charseq START="199" END="201">she</charseq></extent>
      <head><charseq START="199" END="201">she</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E4-4" TYPE="PRO">
      <extent><charseq START="224" END="226">Her</charseq></extent>
      <head><charseq START="224" END="226">Her</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E4-5" TYPE="NAM">
      <extent><charseq START="287" END="293">Delgado</charseq></extent>
      <head><charseq START="287" END="293">Delgado</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E4-6" TYPE="PRO">
      <extent><charseq START="300" END="302">she</charseq></extent>
      <head><charseq START="300" END="302">she</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E4-7" TYPE="PRO">
      <extent><charseq START="354" END="356">her</charseq></extent>
      <head><charseq START="354" END="356">her</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_01-E5" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_01-E5-1" TYPE="NOM">
      <extent><charseq START="224" END="230">Her son</charseq></extent>
      <head><charseq START="228" END="230">son</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_01-E5-2" TYPE="PRO">
      <extent><charseq START="268" END="269">he</charseq></extent>
      <head><charseq START="268" END="269">he</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

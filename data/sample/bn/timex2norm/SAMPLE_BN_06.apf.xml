<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_BN_06.sgm" SOURCE="broadcast news" TYPE="text">
<document DOCID="SAMPLE_BN_06">
  <entity ID="SAMPLE_BN_06-E1" TYPE="ORG">
    <entity_mention ID="SAMPLE_BN_06-E1-1" TYPE="NAM">
      <extent><charseq START="45" END="60">Brightwell Foods</charseq></extent>
      <head><charseq START="45" END="60">Brightwell Foods</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E1-2" TYPE="PRO">
      <extent><charseq START="72" END="74">its</charseq></extent>
      <head><charseq START="72" END="74">its</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E1-3" TYPE="NAM">
      <extent><charseq START="103" END="112">Brightwell</charseq></extent>
      <head><charseq START="103" END="112">Brightwell</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E1-4" TYPE="PRO">
      <extent><charseq START="119" END="120">it</charseq></extent>
      <head><charseq START="119" END="120">it</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E1-5" TYPE="NAM">
      <extent><charseq START="386" END="395">Brightwell</charseq></extent>
      <head><charseq START="386" END="395">Brightwell</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_06-E2" TYPE="ORG">
    <entity_mention ID="SAMPLE_BN_06-E2-1" TYPE="NOM">
      <extent><charseq START="72" END="85">its main rival</charseq></extent>
      <head><charseq START="81" END="85">rival</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E2-2" TYPE="NAM">
      <extent><charseq START="88" END="100">Kestrel Farms</charseq></extent>
      <head><charseq START="88" END="100">Kestrel Farms</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E2-3" TYPE="NAM">
      <extent><charseq START="181" END="187">Kestrel</charseq></extent>
      <head><charseq START="181" END="187">Kestrel</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E2-4" TYPE="NOM">
      <extent><charseq START="221" END="228">the firm</charseq></extent>
      <head><charseq START="225" END="228">firm</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E2-5" TYPE="PRO">
      <extent><charseq START="276" END="278">its</charseq></extent>
      <head><charseq START="276" END="278">its</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_06-E3" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_06-E3-1" TYPE="NAM">
      <extent><charseq START="155" END="163">Susan Ito</charseq></extent>
      <head><charseq START="155" END="163">Susan Ito</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E3-2" TYPE="NOM">
      <extent><charseq START="166" END="187">the founder of
Kestrel</charseq></extent>
      <head><charseq START="170" END="176">founder</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E3-3" TYPE="PRO">
      <extent><charseq START="200" END="202">her</charseq></extent>
      <head><charseq START="200" END="202">her</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E3-4" TYPE="PRO">
      <extent><charseq START="209" END="211">She</charseq></extent>
      <head><charseq START="209" END="211">She</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E3-5" TYPE="PRO">
      <extent><charseq START="245" END="247">her</charseq></extent>
      <head><charseq START="245" END="247">her</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E3-6" TYPE="NAM">
      <extent><charseq START="289" END="291">Ito</charseq></extent>
      <head><charseq START="289" END="291">Ito</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_06-E4" TYPE="GPE">
    <entity_mention ID="SAMPLE_BN_06-E4-1" TYPE="NAM">
      <extent><charseq START="233" END="238">Oregon</charseq></extent>
      <head><charseq START="233" END="238">Oregon</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_06-E5" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_06-E5-1" TYPE="NOM">
      <extent><charseq START="245" END="255">her
brother</charseq></extent>
      <head><charseq START="249" END="255">brother</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E5-2" TYPE="PRO">
      <extent><charseq START="262" END="263">he</charseq></extent>
      <head><charseq START="262" END="263">he</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_06-E6" TYPE="FAC">
    <entity_mention ID="SAMPLE_BN_06-E6-1" TYPE="NOM">
      <extent><charseq START="276" END="286">its factory</charseq></extent>
      <head><charseq START="280" END="286">factory</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_06-E7" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_06-E7-1" TYPE="NOM">
      <extent><charseq START="298" END="306">employees</charseq></extent>
      <head><charseq START="298" END="306">employees</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E7-2" TYPE="PRO">
      <extent><charseq START="313" END="316">they</charseq></extent>
      <head><charseq START="313" END="316">they</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_06-E8" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_06-E8-1" TYPE="NOM">
      <extent><charseq START="340" END="349">Regulators</charseq></extent>
      <head><charseq START="340" END="349">Regulators</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E8-2" TYPE="PRO">
      <extent><charseq START="355" END="358">they</charseq></extent>
      <head><charseq START="355" END="358">they</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_06-E8-3" TYPE="PRO">
      <extent><charseq START="405" END="409">their</charseq></extent>
      <head><charseq START="405" END="409">their</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_BN_03.sgm" SOURCE="broadcast news" TYPE="text">
<document DOCID="SAMPLE_BN_03">
  <entity ID="SAMPLE_BN_03-E1" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_03-E1-1" TYPE="NOM">
      <extent><charseq START="45" END="66">Pilots at Meridian Air</charseq></extent>
      <head><charseq START="45" END="50">Pilots</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E1-2" TYPE="PRO">
      <extent><charseq START="97" END="100">They</charseq></extent>
      <head><charseq START="97" END="100">They</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E1-3" TYPE="PRO">
      <extent><charseq START="150" END="154">their</charseq></extent>
      <head><charseq START="150" END="154">their</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E1-4" TYPE="NOM">
      <extent><charseq START="346" END="355">the pilots</charseq></extent>
      <head><charseq START="350" END="355">pilots</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E1-5" TYPE="PRO">
      <extent><charseq START="405" END="408">them</charseq></extent>
      <head><charseq START="405" END="408">them</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_03-E2" TYPE="ORG">
    <entity_mention ID="SAMPLE_BN_03-E2-1" TYPE="NAM">
      <extent><charseq START="55" END="66">Meridian Air</charseq></extent>
      <head><charseq START="55" END="66">Meridian Air</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E2-2" TYPE="NOM">
      <extent><charseq START="106" END="116">the airline</charseq></extent>
      <head><charseq START="110" END="116">airline</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E2-3" TYPE="PRO">
      <extent><charseq START="129" END="131">its</charseq></extent>
      <head><charseq START="129" END="131">its</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E2-4" TYPE="NAM">
      <extent><charseq START="161" END="168">Meridian</charseq></extent>
      <head><charseq START="161" END="168">Meridian</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E2-5" TYPE="PRO">
      <extent><charseq START="187" END="189">its</charseq></extent>
      <head><charseq START="187" END="189">its</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E2-6" TYPE="NOM">
      <extent><charseq START="314" END="324">the company</charseq></extent>
      <head><charseq START="318" END="324">company</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E2-7" TYPE="NAM">
      <extent><charseq START="387" END="394">Meridian</charseq></extent>
      <head><charseq START="387" END="394">Meridian</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_03-E3" TYPE="GPE">
    <entity_mention ID="SAMPLE_BN_03-E3-1" TYPE="NAM">
      <extent><charseq START="204" END="210">Chicago</charseq></extent>
      <head><charseq START="204" END="210">Chicago</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_03-E4" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_03-E4-1" TYPE="NOM">
      <extent><charseq START="217" END="226">passengers</charseq></extent>
      <head><charseq START="217" END="226">passengers</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E4-2" TYPE="PRO">
      <extent><charseq START="258" END="261">They</charseq></extent>
      <head><charseq START="258" END="261">They</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_03-E5" TYPE="FAC">
    <entity_mention ID="SAMPLE_BN_03-E5-1" TYPE="NOM">
      <extent><charseq START="245" END="255">the airport</charseq></extent>
      <head><charseq START="249" END="255">airport</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_03-E6" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_03-E6-1" TYPE="NAM">
      <extent><charseq START="285" END="295">Alan Brooks</charseq></extent>
      <head><charseq START="285" END="295">Alan Brooks</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E6-2" TYPE="NOM">
      <extent><charseq START="298" END="324">a spokesman for the company</charseq></extent>
      <head><charseq START="300" END="308">spokesman</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E6-3" TYPE="PRO">
      <extent><charseq START="332" END="333">he</charseq></extent>
      <head><charseq START="332" END="333">he</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_03-E6-4" TYPE="NAM">
      <extent><charseq START="375" END="380">Brooks</charseq></extent>
      <head><charseq START="375" END="380">Brooks</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_NW_06.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="SAMPLE_NW_06">
  <entity ID="SAMPLE_NW_06-E1" TYPE="ORG">
    <entity_mention ID="SAMPLE_NW_06-E1-1" TYPE="NAM">
      <extent><charseq START="44" END="60">Corvin University</charseq></extent>
      <head><charseq START="44" END="60">Corvin University</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E1-2" TYPE="PRO">
      <extent><charseq START="90" END="92">its</charseq></extent>
      <head><charseq START="90" END="92">its</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E1-3" TYPE="NOM">
      <extent><charseq START="137" END="150">the university</charseq></extent>
      <head><charseq START="141" END="150">university</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E1-4" TYPE="NOM">
      <extent><charseq START="391" END="401">this school</charseq></extent>
      <head><charseq START="396" END="401">school</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_06-E2" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_06-E2-1" TYPE="NAM">
      <extent><charseq START="72" END="85">Samuel Adeyemi</charseq></extent>
      <head><charseq START="72" END="85">Samuel Adeyemi</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E2-2" TYPE="NOM">
      <extent><charseq START="90" END="107">its next president</charseq></extent>
      <head><charseq START="99" END="107">president</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E2-3" TYPE="NAM">
      <extent><charseq START="110" END="116">Adeyemi</charseq></extent>
      <head><charseq START="110" END="116">Adeyemi</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E2-4" TYPE="NOM">
      <extent><charseq START="119" END="127">a chemist</charseq></extent>
      <head><charseq START="121" END="127">chemist</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E2-5" TYPE="PRO">
      <extent><charseq START="161" END="162">He</charseq></extent>
      <head><charseq START="161" END="162">He</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E2-6" TYPE="PRO">
      <extent><charseq START="191" END="192">He</charseq></extent>
      <head><charseq START="191" END="192">He</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E2-7" TYPE="NAM">
      <extent><charseq START="347" END="353">Adeyemi</charseq></extent>
      <head><charseq START="347" END="353">Adeyemi</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E2-8" TYPE="PRO">
      <extent><charseq START="385" END="385">I</charseq></extent>
      <head><charseq START="385" END="385">I</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E2-9" TYPE="PRO">
      <extent><charseq START="418" END="419">he</charseq></extent>
      <head><charseq START="418" END="419">he</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_06-E3" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_06-E3-1" TYPE="NAM">
      <extent><charseq START="203" END="217">Laura Whitfield</charseq></extent>
      <head><charseq START="203" END="217">Laura Whitfield</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E3-2" TYPE="PRO">
      <extent><charseq START="220" END="222">who</charseq></extent>
      <head><charseq START="220" END="222">who</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E3-3" TYPE="NAM">
      <extent><charseq START="237" END="245">Whitfield</charseq></extent>
      <head><charseq START="237" END="245">Whitfield</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E3-4" TYPE="PRO">
      <extent><charseq START="252" END="254">she</charseq></extent>
      <head><charseq START="252" END="254">she</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E3-5" TYPE="PRO">
      <extent><charseq START="286" END="288">her</charseq></extent>
      <head><charseq START="286" END="288">her</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_06-E4" TYPE="GPE">
    <entity_mention ID="SAMPLE_NW_06-E4-1" TYPE="NAM">
      <extent><charseq START="272" END="277">Boston</charseq></extent>
      <head><charseq START="272" END="277">Boston</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_06-E5" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_06-E5-1" TYPE="NOM">
      <extent><charseq START="286" END="297">her daughter</charseq></extent>
      <head><charseq START="290" END="297">daughter</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_06-E6" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_06-E6-1" TYPE="NOM">
      <extent><charseq START="307" END="314">Students</charseq></extent>
      <head><charseq START="307" END="314">Students</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E6-2" TYPE="PRO">
      <extent><charseq START="337" END="340">They</charseq></extent>
      <head><charseq START="337" END="340">They</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_06-E6-3" TYPE="PRO">
      <extent><charseq START="378" END="381">them</charseq></extent>
      <head><charseq START="378" END="381">them</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

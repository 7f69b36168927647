<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_NW_04.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="SAMPLE_NW_04">
  <entity ID="SAMPLE_NW_04-E1" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_04-E1-1" TYPE="NAM">
      <extent><charseq START="44" END="54">Daniel Voss</charseq></extent>
      <head><charseq START="44" END="54">Daniel Voss</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E1-2" TYPE="NOM">
      <extent><charseq START="57" END="71">a former banker</charseq></extent>
      <head><charseq START="66" END="71">banker</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E1-3" TYPE="PRO">
      <extent><charseq START="142" END="143">he</charseq></extent>
      <head><charseq START="142" END="143">he</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E1-4" TYPE="PRO">
      <extent><charseq START="166" END="168">his</charseq></extent>
      <head><charseq START="166" END="168">his</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E1-5" TYPE="NAM">
      <extent><charseq START="238" END="241">Voss</charseq></extent>
      <head><charseq START="238" END="241">Voss</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E1-6" TYPE="PRO">
      <extent><charseq START="277" END="279">him</charseq></extent>
      <head><charseq START="277" END="279">him</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E1-7" TYPE="PRO">
      <extent><charseq START="312" END="314">His</charseq></extent>
      <head><charseq START="312" END="314">His</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E1-8" TYPE="NAM">
      <extent><charseq START="399" END="402">Voss</charseq></extent>
      <head><charseq START="399" END="402">Voss</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_04-E2" TYPE="ORG">
    <entity_mention ID="SAMPLE_NW_04-E2-1" TYPE="NOM">
      <extent><charseq START="124" END="129">A jury</charseq></extent>
      <head><charseq START="126" END="129">jury</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_04-E3" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_04-E3-1" TYPE="NOM">
      <extent><charseq START="166" END="176">his clients</charseq></extent>
      <head><charseq START="170" END="176">clients</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E3-2" TYPE="PRO">
      <extent><charseq START="205" END="208">them</charseq></extent>
      <head><charseq START="205" END="208">them</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_04-E4" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_04-E4-1" TYPE="NOM">
      <extent><charseq START="212" END="216">Judge</charseq></extent>
      <head><charseq START="212" END="216">Judge</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E4-2" TYPE="NAM">
      <extent><charseq START="218" END="231">Irene Castillo</charseq></extent>
      <head><charseq START="218" END="231">Irene Castillo</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E4-3" TYPE="PRO">
      <extent><charseq START="265" END="267">She</charseq></extent>
      <head><charseq START="265" END="267">She</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_04-E5" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_04-E5-1" TYPE="NOM">
      <extent><charseq START="312" END="321">His lawyer</charseq></extent>
      <head><charseq START="316" END="321">lawyer</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E5-2" TYPE="NAM">
      <extent><charseq START="324" END="333">Tom Becker</charseq></extent>
      <head><charseq START="324" END="333">Tom Becker</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E5-3" TYPE="PRO">
      <extent><charseq START="341" END="342">he</charseq></extent>
      <head><charseq START="341" END="342">he</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_04-E6" TYPE="ORG">
    <entity_mention ID="SAMPLE_NW_04-E6-1" TYPE="NAM">
      <extent><charseq START="358" END="373">Orrin &amp; Pike</charseq></extent>
      <head><charseq START="358" END="373">Orrin &amp; Pike</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E6-2" TYPE="NOM">
      <extent><charseq START="376" END="402">the bank
that employed Voss</charseq></extent>
      <head><charseq START="380" END="383">bank</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E6-3" TYPE="PRO">
      <extent><charseq START="385" END="388">that</charseq></extent>
      <head><charseq START="385" END="388">that</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E6-4" TYPE="PRO">
      <extent><charseq START="410" END="411">it</charseq></extent>
      <head><charseq START="410" END="411">it</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_04-E6-5" TYPE="PRO">
      <extent><charseq START="425" END="427">its</charseq></extent>
      <head><charseq START="425" END="427">its</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

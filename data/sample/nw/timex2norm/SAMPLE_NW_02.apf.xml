<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_NW_02.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="SAMPLE_NW_02">
  <entity ID="SAMPLE_NW_02-E1" TYPE="ORG">
    <entity_mention ID="SAMPLE_NW_02-E1-1" TYPE="NAM">
      <extent><charseq START="44" END="56">Halden Motors</charseq></extent>
      <head><charseq START="44" END="56">Halden Motors</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E1-2" TYPE="PRO">
      <extent><charseq START="69" END="71">its</charseq></extent>
      <head><charseq START="69" END="71">its</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E1-3" TYPE="NOM">
      <extent><charseq START="88" END="98">the company</charseq></extent>
      <head><charseq START="92" END="98">company</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E1-4" TYPE="NAM">
      <extent><charseq START="213" END="218">Halden</charseq></extent>
      <head><charseq START="213" END="218">Halden</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_02-E2" TYPE="FAC">
    <entity_mention ID="SAMPLE_NW_02-E2-1" TYPE="NOM">
      <extent><charseq START="69" END="85">its plant in Ohio</charseq></extent>
      <head><charseq START="73" END="77">plant</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E2-2" TYPE="NOM">
      <extent><charseq START="117" END="125">The plant</charseq></extent>
      <head><charseq START="121" END="125">plant</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_02-E3" TYPE="GPE">
    <entity_mention ID="SAMPLE_NW_02-E3-1" TYPE="NAM">
      <extent><charseq START="82" END="85">Ohio</charseq></extent>
      <head><charseq START="82" END="85">Ohio</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_02-E4" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_02-E4-1" TYPE="NOM">
      <extent><charseq START="135" END="145">900 workers</charseq></extent>
      <head><charseq START="139" END="145">workers</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E4-2" TYPE="PRO">
      <extent><charseq START="152" END="155">they</charseq></extent>
      <head><charseq START="152" END="155">they</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_02-E5" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_02-E5-1" TYPE="NAM">
      <extent><charseq START="183" END="194">Victor Amadi</charseq></extent>
      <head><charseq START="183" END="194">Victor Amadi</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E5-2" TYPE="NOM">
      <extent><charseq START="197" END="218">the chairman of Halden</charseq></extent>
      <head><charseq START="201" END="208">chairman</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E5-3" TYPE="PRO">
      <extent><charseq START="226" END="227">he</charseq></extent>
      <head><charseq START="226" END="227">he</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E5-4" TYPE="PRO">
      <extent><charseq START="253" END="254">He</charseq></extent>
      <head><charseq START="253" END="254">He</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E5-5" TYPE="NAM">
      <extent><charseq START="382" END="386">Amadi</charseq></extent>
      <head><charseq START="382" END="386">Amadi</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E5-6" TYPE="PRO">
      <extent><charseq START="406" END="408">him</charseq></extent>
      <head><charseq START="406" END="408">him</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_02-E6" TYPE="VEH">
    <entity_mention ID="SAMPLE_NW_02-E6-1" TYPE="NOM">
      <extent><charseq START="277" END="282">trucks</charseq></extent>
      <head><charseq START="277" END="282">trucks</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_02-E7" TYPE="ORG">
    <entity_mention ID="SAMPLE_NW_02-E7-1" TYPE="NOM">
      <extent><charseq START="286" END="298">A local union</charseq></extent>
      <head><charseq START="294" END="298">union</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E7-2" TYPE="PRO">
      <extent><charseq START="305" END="306">it</charseq></extent>
      <head><charseq START="305" END="306">it</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E7-3" TYPE="PRO">
      <extent><charseq START="330" END="332">Its</charseq></extent>
      <head><charseq START="330" END="332">Its</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_02-E8" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_02-E8-1" TYPE="NOM">
      <extent><charseq START="330" END="342">Its president</charseq></extent>
      <head><charseq START="334" END="342">president</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E8-2" TYPE="NAM">
      <extent><charseq START="345" END="359">Grace
Lindqvist</charseq></extent>
      <head><charseq START="345" END="359">Grace
Lindqvist</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_02-E8-3" TYPE="PRO">
      <extent><charseq START="367" END="369">she</charseq></extent>
      <head><charseq START="367" END="369">she</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

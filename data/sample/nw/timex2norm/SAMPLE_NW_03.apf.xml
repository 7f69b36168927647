<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_NW_03.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="SAMPLE_NW_03">
  <entity ID="SAMPLE_NW_03-E1" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_03-E1-1" TYPE="NOM">
      <extent><charseq START="44" END="51">Rescuers</charseq></extent>
      <head><charseq START="44" END="51">Rescuers</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_03-E2" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_03-E2-1" TYPE="NOM">
      <extent><charseq START="59" END="70">two climbers</charseq></extent>
      <head><charseq START="63" END="70">climbers</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E2-2" TYPE="NOM">
      <extent><charseq START="118" END="129">The climbers</charseq></extent>
      <head><charseq START="122" END="129">climbers</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E2-3" TYPE="PRO">
      <extent><charseq START="140" END="144">their</charseq></extent>
      <head><charseq START="140" END="144">their</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E2-4" TYPE="PRO">
      <extent><charseq START="166" END="169">they</charseq></extent>
      <head><charseq START="166" END="169">they</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E2-5" TYPE="PRO">
      <extent><charseq START="226" END="229">them</charseq></extent>
      <head><charseq START="226" END="229">them</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E2-6" TYPE="NOM">
      <extent><charseq START="344" END="350">the men</charseq></extent>
      <head><charseq START="348" END="350">men</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_03-E3" TYPE="LOC">
    <entity_mention ID="SAMPLE_NW_03-E3-1" TYPE="NAM">
      <extent><charseq START="81" END="92">Mount Teller</charseq></extent>
      <head><charseq START="81" END="92">Mount Teller</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E3-2" TYPE="NOM">
      <extent><charseq START="193" END="204">the mountain</charseq></extent>
      <head><charseq START="197" END="204">mountain</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_03-E4" TYPE="ORG">
    <entity_mention ID="SAMPLE_NW_03-E4-1" TYPE="NOM">
      <extent><charseq START="105" END="110">police</charseq></extent>
      <head><charseq START="105" END="110">police</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_03-E5" TYPE="VEH">
    <entity_mention ID="SAMPLE_NW_03-E5-1" TYPE="NOM">
      <extent><charseq START="208" END="219">A helicopter</charseq></extent>
      <head><charseq START="210" END="219">helicopter</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E5-2" TYPE="PRO">
      <extent><charseq START="256" END="257">It</charseq></extent>
      <head><charseq START="256" END="257">It</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_03-E6" TYPE="FAC">
    <entity_mention ID="SAMPLE_NW_03-E6-1" TYPE="NOM">
      <extent><charseq START="234" END="253">a hospital in Denver</charseq></extent>
      <head><charseq START="236" END="243">hospital</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E6-2" TYPE="NOM">
      <extent><charseq START="312" END="323">the hospital</charseq></extent>
      <head><charseq START="316" END="323">hospital</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_03-E7" TYPE="GPE">
    <entity_mention ID="SAMPLE_NW_03-E7-1" TYPE="NAM">
      <extent><charseq START="248" END="253">Denver</charseq></extent>
      <head><charseq START="248" END="253">Denver</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_03-E8" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_03-E8-1" TYPE="NAM">
      <extent><charseq START="287" END="297">Helen Marsh</charseq></extent>
      <head><charseq START="287" END="297">Helen Marsh</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E8-2" TYPE="NOM">
      <extent><charseq START="300" END="323">a doctor at the hospital</charseq></extent>
      <head><charseq START="302" END="307">doctor</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E8-3" TYPE="PRO">
      <extent><charseq START="331" END="333">she</charseq></extent>
      <head><charseq START="331" END="333">she</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E8-4" TYPE="NAM">
      <extent><charseq START="364" END="368">Marsh</charseq></extent>
      <head><charseq START="364" END="368">Marsh</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_03-E8-5" TYPE="PRO">
      <extent><charseq START="375" END="377">her</charseq></extent>
      <head><charseq START="375" END="377">her</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

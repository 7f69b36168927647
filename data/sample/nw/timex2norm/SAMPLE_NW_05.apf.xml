<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_NW_05.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="SAMPLE_NW_05">
  <entity ID="SAMPLE_NW_05-E1" TYPE="GPE">
    <entity_mention ID="SAMPLE_NW_05-E1-1" TYPE="NAM">
      <extent><charseq START="44" END="49">Norway</charseq></extent>
      <head><charseq START="44" END="49">Norway</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E1-2" TYPE="NOM">
      <extent><charseq START="103" END="116">the
government</charseq></extent>
      <head><charseq START="107" END="116">government</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E1-3" TYPE="NAM">
      <extent><charseq START="433" END="438">Norway</charseq></extent>
      <head><charseq START="433" END="438">Norway</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_05-E2" TYPE="VEH">
    <entity_mention ID="SAMPLE_NW_05-E2-1" TYPE="NOM">
      <extent><charseq START="61" END="75">a research ship</charseq></extent>
      <head><charseq START="72" END="75">ship</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E2-2" TYPE="NOM">
      <extent><charseq START="137" END="144">The ship</charseq></extent>
      <head><charseq START="141" END="144">ship</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E2-3" TYPE="PRO">
      <extent><charseq START="179" END="180">it</charseq></extent>
      <head><charseq START="179" END="180">it</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_05-E3" TYPE="LOC">
    <entity_mention ID="SAMPLE_NW_05-E3-1" TYPE="NAM">
      <extent><charseq START="80" END="89">the Arctic</charseq></extent>
      <head><charseq START="84" END="89">Arctic</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E3-2" TYPE="NOM">
      <extent><charseq START="195" END="204">the region</charseq></extent>
      <head><charseq START="199" END="204">region</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_05-E4" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_05-E4-1" TYPE="NOM">
      <extent><charseq START="157" END="172">forty scientists</charseq></extent>
      <head><charseq START="163" END="172">scientists</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E4-2" TYPE="NOM">
      <extent><charseq START="222" END="235">The scientists</charseq></extent>
      <head><charseq START="226" END="235">scientists</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E4-3" TYPE="PRO">
      <extent><charseq START="263" END="266">they</charseq></extent>
      <head><charseq START="263" END="266">they</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E4-4" TYPE="PRO">
      <extent><charseq START="281" END="285">their</charseq></extent>
      <head><charseq START="281" END="285">their</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E4-5" TYPE="NOM">
      <extent><charseq START="334" END="341">the team</charseq></extent>
      <head><charseq START="338" END="341">team</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_05-E5" TYPE="PER">
    <entity_mention ID="SAMPLE_NW_05-E5-1" TYPE="NAM">
      <extent><charseq START="308" END="321">Ingrid Solberg</charseq></extent>
      <head><charseq START="308" END="321">Ingrid Solberg</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E5-2" TYPE="PRO">
      <extent><charseq START="324" END="326">who</charseq></extent>
      <head><charseq START="324" END="326">who</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E5-3" TYPE="PRO">
      <extent><charseq START="349" END="351">she</charseq></extent>
      <head><charseq START="349" END="351">she</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E5-4" TYPE="NAM">
      <extent><charseq START="388" END="394">Solberg</charseq></extent>
      <head><charseq START="388" END="394">Solberg</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_NW_05-E6" TYPE="GPE">
    <entity_mention ID="SAMPLE_NW_05-E6-1" TYPE="NAM">
      <extent><charseq START="404" END="409">Canada</charseq></extent>
      <head><charseq START="404" END="409">Canada</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_NW_05-E6-2" TYPE="PRO">
      <extent><charseq START="415" END="417">its</charseq></extent>
      <head><charseq START="415" END="417">its</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

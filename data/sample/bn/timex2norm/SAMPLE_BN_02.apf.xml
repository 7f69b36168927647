<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_BN_02.sgm" SOURCE="broadcast news" TYPE="text">
<document DOCID="SAMPLE_BN_02">
  <entity ID="SAMPLE_BN_02-E1" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_02-E1-1" TYPE="NOM">
      <extent><charseq START="45" END="51">Senator</charseq></extent>
      <head><charseq START="45" END="51">Senator</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E1-2" TYPE="NAM">
      <extent><charseq START="53" END="66">James Corrigan</charseq></extent>
      <head><charseq START="53" END="66">James Corrigan</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E1-3" TYPE="PRO">
      <extent><charseq START="73" END="74">he</charseq></extent>
      <head><charseq START="73" END="74">he</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E1-4" TYPE="NAM">
      <extent><charseq START="96" END="103">Corrigan</charseq></extent>
      <head><charseq START="96" END="103">Corrigan</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E1-5" TYPE="PRO">
      <extent><charseq START="149" END="150">He</charseq></extent>
      <head><charseq START="149" END="150">He</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E1-6" TYPE="PRO">
      <extent><charseq START="157" END="159">his</charseq></extent>
      <head><charseq START="157" END="159">his</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E1-7" TYPE="PRO">
      <extent><charseq START="183" END="184">he</charseq></extent>
      <head><charseq START="183" END="184">he</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E1-8" TYPE="PRO">
      <extent><charseq START="207" END="209">his</charseq></extent>
      <head><charseq START="207" END="209">his</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E1-9" TYPE="PRO">
      <extent><charseq START="221" END="222">he</charseq></extent>
      <head><charseq START="221" END="222">he</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E1-10" TYPE="NOM">
      <extent><charseq START="300" END="310">the senator</charseq></extent>
      <head><charseq START="304" END="310">senator</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E1-11" TYPE="PRO">
      <extent><charseq START="349" END="351">his</charseq></extent>
      <head><charseq START="349" END="351">his</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_02-E2" TYPE="GPE">
    <entity_mention ID="SAMPLE_BN_02-E2-1" TYPE="NAM">
      <extent><charseq START="121" END="127">Vermont</charseq></extent>
      <head><charseq START="121" END="127">Vermont</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E2-2" TYPE="NOM">
      <extent><charseq START="281" END="289">the state</charseq></extent>
      <head><charseq START="285" END="289">state</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_02-E3" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_02-E3-1" TYPE="NOM">
      <extent><charseq START="157" END="170">his supporters</charseq></extent>
      <head><charseq START="161" END="170">supporters</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E3-2" TYPE="PRO">
      <extent><charseq START="232" END="235">them</charseq></extent>
      <head><charseq START="232" END="235">them</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E3-3" TYPE="PRO">
      <extent><charseq START="241" END="245">their</charseq></extent>
      <head><charseq START="241" END="245">their</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_02-E4" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_02-E4-1" TYPE="NOM">
      <extent><charseq START="207" END="214">his wife</charseq></extent>
      <head><charseq START="211" END="214">wife</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_02-E5" TYPE="PER">
    <entity_mention ID="SAMPLE_BN_02-E5-1" TYPE="NAM">
      <extent><charseq START="253" END="262">Nina Patel</charseq></extent>
      <head><charseq START="253" END="262">Nina Patel</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E5-2" TYPE="NOM">
      <extent><charseq START="265" END="289">the governor of the state</charseq></extent>
      <head><charseq START="269" END="276">governor</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E5-3" TYPE="PRO">
      <extent><charseq START="313" END="315">She</charseq></extent>
      <head><charseq START="313" END="315">She</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E5-4" TYPE="PRO">
      <extent><charseq START="339" END="341">she</charseq></extent>
      <head><charseq START="339" END="341">she</charseq></head>
    </entity_mention>
    <entity_mention ID="SAMPLE_BN_02-E5-5" TYPE="NAM">
      <extent><charseq START="359" END="363">Patel</charseq></extent>
      <head><charseq START="359" END="363">Patel</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="SAMPLE_BN_02-E6" TYPE="GPE">
    <entity_mention ID="SAMPLE_BN_02-E6-1" TYPE="NAM">
      <extent><charseq START="375" END="384">Burlington</charseq></extent>
      <head><charseq START="375" END="384">Burlington</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

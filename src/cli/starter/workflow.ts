// The workflow that every starter runs.

export const SCRIPT = `#!/bin/sh
# Usage: process.sh DAY OUTPUT_DIR [INPUT_DIR]
# Copies the input, if there is one, and adds a line. Put your own work here.
set -eu
day=$1 output=$2 input=\${3:-}

# The folders are hdfs: URIs on a cluster, and file: ones under "oozie run --local".
load() { case $1 in file:*) cat "\${1#file:}" ;; *) hdfs dfs -cat "$1" ;; esac; }
save() { case $2 in file:*) cp "$1" "\${2#file:}" ;; *) hdfs dfs -put "$1" "$2" ;; esac; }

if [ -n "$input" ]; then load "$input/result.txt" > result.txt; fi
echo "processed $day" >> result.txt
save result.txt "$output/result.txt"
`;

export function workflowXml(name: string): string {
  return `<workflow-app xmlns="uri:oozie:workflow:1.0" name="${name}-\${day}">
  <parameters>
    <property><name>day</name></property>
    <property><name>outputDir</name></property>
  </parameters>

  <global>
    <resource-manager>\${resourceManager}</resource-manager>
    <name-node>\${nameNode}</name-node>
  </global>

  <start to="process"/>

  <action name="process">
    <shell xmlns="uri:oozie:shell-action:1.0">
      <!-- A rerun starts from an empty folder. -->
      <prepare>
        <delete path="\${outputDir}"/>
        <mkdir path="\${outputDir}"/>
      </prepare>
      <exec>process.sh</exec>
      <argument>\${day}</argument>
      <argument>\${outputDir}</argument>
      <!-- wf:conf gives an empty text for a property that is not set. -->
      <argument>\${wf:conf('inputDir')}</argument>
      <file>process.sh</file>
    </shell>
    <ok to="mark-done"/>
    <error to="fail"/>
  </action>

  <!-- The done flag comes last, so that no reader sees half a result. -->
  <action name="mark-done">
    <fs>
      <touchz path="\${outputDir}/_SUCCESS"/>
    </fs>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>\${wf:lastErrorNode()} failed: \${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="end"/>
</workflow-app>
`;
}

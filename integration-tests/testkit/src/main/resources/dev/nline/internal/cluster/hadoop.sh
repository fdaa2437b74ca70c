#!/bin/sh
# Stands for Hadoop's commands in "nline cluster shell". It only finds the class that does the work.
# Its variables start with _nl_, so that they change none that the user has exported.
_nl_home=$(CDPATH='' cd -- "$(dirname "$0")/.." && pwd)
_nl_java=$_nl_home/../jdk/bin/java
_nl_program=${0##*/}
_nl_command=${1:-}
_nl_classpath=$_nl_home/etc/hadoop:$_nl_home/lib/*${HADOOP_CLASSPATH:+:$HADOOP_CLASSPATH}

# Hadoop's own two jars are fetched only when they are used, and "nline run" does that.
_nl_tool=''
case "$_nl_program $_nl_command ${2:-}" in
  'mapred streaming '*) _nl_tool=hadoop-streaming && shift ;;
  *' jar '*share/hadoop/tools/lib/hadoop-streaming*.jar) [ -f "$2" ] || { _nl_tool=hadoop-streaming && shift 2; } ;;
  *' jar '*share/hadoop/mapreduce/hadoop-mapreduce-examples*.jar) [ -f "$2" ] || { _nl_tool=hadoop-mapreduce-examples && shift 2; } ;;
esac
[ -z "$_nl_tool" ] || exec "$_nl_home/bin/nline" run -- "org.apache.hadoop:$_nl_tool:$NLINE_HADOOP_VERSION" "$@"

case "$_nl_program $_nl_command" in
  'java '*) exec "$_nl_java" "@$_nl_home/java-options" "$@" ;; # so that it finds the cluster's Kerberos
  start-* | stop-*) echo "$_nl_program: not needed here. HDFS and YARN are running, and exit stops them" >&2 && exit 127 ;;
  *' classpath') printf '%s\n' "$_nl_classpath" && exit ;;
  *' version') _nl_class=org.apache.hadoop.util.VersionInfo ;;
  'hadoop fs' | 'hadoop dfs' | 'hdfs dfs') _nl_class=org.apache.hadoop.fs.FsShell ;;
  'hadoop jar' | 'yarn jar') _nl_class=org.apache.hadoop.util.RunJar ;;
  'hdfs fsck' | 'hadoop fsck') _nl_class=org.apache.hadoop.hdfs.tools.DFSck ;;
  'hdfs getconf') _nl_class=org.apache.hadoop.hdfs.tools.GetConf ;;
  'hdfs dfsadmin' | 'hadoop dfsadmin') _nl_class=org.apache.hadoop.hdfs.tools.DFSAdmin ;;
  'yarn app' | 'yarn application' | 'yarn applicationattempt' | 'yarn container')
    _nl_class=org.apache.hadoop.yarn.client.cli.ApplicationCLI
    set -- "$_nl_command" "$@" # this class wants the command's name too
    ;;
  'yarn logs') _nl_class=org.apache.hadoop.yarn.client.cli.LogsCLI ;;
  'yarn node') _nl_class=org.apache.hadoop.yarn.client.cli.NodeCLI ;;
  'mapred job' | 'hadoop job') _nl_class=org.apache.hadoop.mapred.JobClient ;;
  'hadoop '[A-Z]* | 'hadoop '[a-z]*.*) _nl_class=$_nl_command ;;
  *)
    case $_nl_program in
      hadoop) _nl_known='fs, jar, classpath, version or the name of a class' ;;
      hdfs) _nl_known='dfs, fsck, getconf or dfsadmin' ;;
      yarn) _nl_known='application, applicationattempt, container, logs, node or jar' ;;
      *) _nl_known='job or streaming' ;;
    esac
    case $_nl_command in
      '' | -h | -help | --help) echo "$_nl_program: in this shell it takes $_nl_known" && exit ;;
    esac
    printf '%s: "%s" is not in this shell. It takes %s\n' "$_nl_program" \
      "$(printf %s "$_nl_command" | tr -d '\000-\037\177')" "$_nl_known" >&2
    exit 127
    ;;
esac

shift
# shellcheck disable=SC2086 # both variables hold several words
exec "$_nl_java" "@$_nl_home/java-options" -XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
  --add-opens=java.base/java.lang=ALL-UNNAMED --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow \
  ${HADOOP_OPTS:-} ${HADOOP_CLIENT_OPTS:-} -cp "$_nl_classpath" "$_nl_class" "$@"

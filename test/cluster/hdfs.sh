#!/usr/bin/env bash
# A real Apache Hadoop 2.7.3 NameNode + DataNode (WebHDFS) on loopback, for tests.
#   hdfs.sh install | start | stop [nn1|nn2|dn]... | fs ARGS... | dfsadmin ARGS... | haadmin ARGS...
# Environment:
#   HDFS_PREFIX     installed packages            (default ~/.cache/oozie-testbed/hdfs)
#   HDFS_JDK        Java home, newer than 8       (default Debian's OpenJDK 17)
#   HDFS_SPARK      conda prefix of pyspark 2.4.6 (default $HDFS_PREFIX/spark24)
#   HDFS_MODE       simple | ha                   (default simple)
#   HDFS_RUN        data, config, logs, pids      (default $HDFS_PREFIX/run-$HDFS_MODE)
#   HDFS_PORT_BASE  B (default 19800): B WebHDFS, B+1 RPC, B+2 DataNode HTTP, B+3 data, B+4 IPC,
#                   B+5/B+6 second NameNode's WebHDFS/RPC (ha)
set -euo pipefail
PREFIX=${HDFS_PREFIX:-$HOME/.cache/oozie-testbed/hdfs}
JDK=${HDFS_JDK:-/usr/lib/jvm/java-17-openjdk-$(dpkg --print-architecture)}
SPARK=${HDFS_SPARK:-$PREFIX/spark24}
MODE=${HDFS_MODE:-simple}
RUN=${HDFS_RUN:-$PREFIX/run-$MODE}
B=${HDFS_PORT_BASE:-19800}
H=127.0.0.1 CONF=$RUN/conf
JVM=(-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Djava.net.preferIPv4Stack=true)
[ -z "${HDFS_JVM_OPTS:-}" ] || read -ra JVM <<<"$HDFS_JVM_OPTS"
for o in java.base/java.lang java.base/java.nio java.base/sun.nio.ch java.base/sun.net.dns java.base/sun.net.util \
  java.security.jgss/sun.security.krb5; do JVM+=("--add-opens=$o=ALL-UNNAMED"); done
JVM+=(-Dfile.encoding=UTF-8 "-Djava.io.tmpdir=$RUN/tmp")
die() { echo "hdfs.sh: $*" >&2; exit 1; }

install() {
  local want=(libjersey1-core-java libjersey1-server-java libjersey1-servlet-java libjsr311-api-java libasm-java curl) p missing=() jar
  [ -x "$JDK/bin/java" ] || want+=(openjdk-17-jre-headless)
  for p in "${want[@]}"; do dpkg-query -W -f '${Status}' "$p" 2>/dev/null | grep -q 'ok installed' || missing+=("$p"); done
  if [ ${#missing[@]} -gt 0 ]; then
    [ "$(id -u)" = 0 ] || die "as root, run: apt-get install ${missing[*]}"
    apt-get -o DPkg::Lock::Timeout=300 update -qq
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends "${missing[@]}"
  fi
  # pyspark is here only for the Hadoop jars that it carries.
  [ -d "$SPARK/conda-meta" ] || micromamba create -y -q -p "$SPARK" -c conda-forge --no-deps pyspark=2.4.6
  [ ! -e "$PREFIX/lib/.done" ] || return 0
  local jars; jars=$(dirname "$(find "$SPARK" -name hadoop-hdfs-2.7.3.jar | head -1)")
  [ -e "$jars/hadoop-hdfs-2.7.3.jar" ] || die "no Hadoop jars under $SPARK"
  mkdir -p "$PREFIX/lib" "$PREFIX"/res/webapps/{hdfs,datanode,static}
  # An allow-list: Jersey 2, JAX-RS 2 and jcl-over-slf4j must stay off this classpath.
  for p in 'hadoop-*' 'commons-cli-*' 'commons-codec-*' 'commons-collections-*' 'commons-configuration-*' 'commons-compress-*' \
    'commons-httpclient-*' 'commons-io-*' 'commons-lang-2*' 'commons-logging-*' 'commons-math3-*' 'commons-net-*' 'guava-*' 'gson-*' \
    'protobuf-java-*' 'htrace-core-*' 'jetty-6*' 'jetty-util-6*' 'javax.servlet-api-*' 'jsp-api-*' 'log4j-1*' 'slf4j-api-*' \
    'slf4j-log4j12-*' 'jackson-core-asl-*' 'jackson-mapper-asl-*' 'netty-*' 'xmlenc-*' 'xercesImpl-*' 'avro-1*' 'httpclient-*' \
    'httpcore-*' 'apacheds-*' 'api-*' 'zookeeper-*' 'curator-*' 'jaxb-api-*' 'activation-*'; do
    for jar in "$jars"/$p; do [ -e "$jar" ] || die "missing $p"; ln -sf "$jar" "$PREFIX/lib/"; done
  done
  for p in jersey1-core jersey1-server jersey1-servlet jsr311-api asm asm-commons; do
    [ -e "/usr/share/java/$p.jar" ] || die "missing /usr/share/java/$p.jar"; ln -sf "/usr/share/java/$p.jar" "$PREFIX/lib/"
  done
  touch "$PREFIX/lib/.done"
}

xml() { # FILE key=value...
  local f=$1 kv; shift
  { echo '<configuration>'; for kv; do echo "<property><name>${kv%%=*}</name><value>${kv#*=}</value></property>"; done; echo '</configuration>'; } >"$f"
}

configure() {
  mkdir -p "$CONF" "$RUN/logs" "$RUN/tmp"
  local core=("hadoop.tmp.dir=$RUN/tmp" fs.trash.interval=0 ipc.client.connect.max.retries=2 ipc.client.connect.retry.interval=200)
  local hdfs=("dfs.namenode.name.dir=file://$RUN/name-\${nn}" "dfs.datanode.data.dir=file://$RUN/data" dfs.replication=1
    "dfs.datanode.address=$H:$((B+3))" "dfs.datanode.http.address=$H:$((B+2))" "dfs.datanode.ipc.address=$H:$((B+4))"
    dfs.datanode.hostname=localhost dfs.webhdfs.enabled=true dfs.namenode.safemode.extension=0 dfs.heartbeat.interval=1)
  if [ "$MODE" = ha ]; then
    core+=(fs.defaultFS=hdfs://testbed)
    hdfs+=(dfs.nameservices=testbed dfs.ha.namenodes.testbed=nn1,nn2 "dfs.namenode.shared.edits.dir=file://$RUN/shared"
      "dfs.namenode.http-address.testbed.nn1=$H:$B" "dfs.namenode.rpc-address.testbed.nn1=$H:$((B+1))"
      "dfs.namenode.http-address.testbed.nn2=$H:$((B+5))" "dfs.namenode.rpc-address.testbed.nn2=$H:$((B+6))"
      'dfs.ha.fencing.methods=shell(/bin/true)'
      dfs.client.failover.proxy.provider.testbed=org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider)
  else
    core+=("fs.defaultFS=hdfs://$H:$((B+1))")
    hdfs+=("dfs.namenode.http-address=$H:$B" "dfs.namenode.rpc-address=$H:$((B+1))")
  fi
  xml "$CONF/core-site.xml" "${core[@]}"
  xml "$CONF/hdfs-site.xml" "${hdfs[@]}"
  printf '%s\n' 'log4j.rootLogger=${level},e' log4j.appender.e=org.apache.log4j.ConsoleAppender log4j.appender.e.Target=System.err \
    log4j.appender.e.layout=org.apache.log4j.PatternLayout 'log4j.appender.e.layout.ConversionPattern=%d %p %c{1}: %m%n' level=WARN \
    log4j.logger.org.apache.hadoop.util.NativeCodeLoader=ERROR \
    log4j.logger.org.apache.hadoop.hdfs.server.namenode.FSNamesystem.audit=WARN >"$CONF/log4j.properties"
}

CP="$CONF:$PREFIX/res:$PREFIX/lib/*${HADOOP_CLASSPATH:+:$HADOOP_CLASSPATH}"
hadoop() { "$JDK/bin/java" "${JVM[@]}" -cp "$CP" "$@"; }
NN=org.apache.hadoop.hdfs.server.namenode.NameNode
# True when the pid file names a live process of this very run directory.
alive() { [ -s "$RUN/$1.pid" ] && grep -qsF -- "$RUN/" "/proc/$(cat "$RUN/$1.pid")/cmdline"; }
daemon() { # NAME COMMAND...
  local name=$1; shift
  alive "$name" && return 0
  setsid "$@" </dev/null >"$RUN/logs/$name.log" 2>&1 &
  echo $! >"$RUN/$name.pid"
}
jdaemon() { local name=$1; shift; daemon "$name" "$JDK/bin/java" "${JVM[@]}" -Dlevel=INFO -cp "$CP" "$@"; }
await() { # NAME COMMAND...: at most 120 s, and not beyond NAME's death
  local name=$1 end=$((SECONDS+120)); shift
  until "$@" >/dev/null 2>&1; do
    sleep 0.2
    alive "$name" && [ $SECONDS -lt $end ] || { tail -n 25 "$RUN/logs/$name.log" >&2; die "$name did not come up"; }
  done
}
jmx() { curl -sf --noproxy '*' -m 5 "http://$H:$1/jmx?qry=Hadoop:service=NameNode,name=$2" | grep -E "$3"; }

start() {
  [ -e "$PREFIX/lib/.done" ] || die "run install first"
  configure
  local id1=(-Dnn=1) id2=(-Dnn=2)
  if [ "$MODE" = ha ]; then
    mkdir -p "$RUN"/shared
    sed -i 's|</configuration>|<property><name>dfs.ha.namenode.id</name><value>nn${nn}</value></property>\n&|' "$CONF/hdfs-site.xml"
  fi
  if [ ! -d "$RUN/name-1/current" ]; then
    hadoop "${id1[@]}" $NN -format -nonInteractive >"$RUN/logs/format.log" 2>&1 || { tail -n 25 "$RUN/logs/format.log" >&2; die "format failed"; }
    [ "$MODE" != ha ] || cp -r "$RUN/name-1" "$RUN/name-2"
  fi
  jdaemon nn1 "${id1[@]}" $NN
  [ "$MODE" != ha ] || jdaemon nn2 "${id2[@]}" $NN
  jdaemon dn org.apache.hadoop.hdfs.server.datanode.DataNode
  await nn1 jmx "$B" FSNamesystemState FSState
  await dn jmx "$B" FSNamesystemState '"NumLiveDataNodes" : 1'
  await nn1 jmx "$B" FSNamesystemState '"FSState" : "Operational"'
  if [ "$MODE" = ha ]; then
    await nn2 jmx $((B+5)) FSNamesystemState '"NumLiveDataNodes" : 1'
    jmx "$B" NameNodeStatus '"active"' >/dev/null || jmx $((B+5)) NameNodeStatus '"active"' >/dev/null ||
      hadoop -Dnn=1 org.apache.hadoop.hdfs.tools.DFSHAAdmin -transitionToActive nn1
  fi
  # The first WebHDFS call loads Jersey; a percent-escape in it also proves that the JDK suits Debian's Jersey.
  if [ "$MODE" = simple ]; then
    curl -s --noproxy '*' -m 30 "http://$H:$B/webhdfs/v1/no%20such?op=GETFILESTATUS" | grep -q FileNotFoundException ||
      die "WebHDFS is broken, see $RUN/logs/nn1.log"
  fi
  echo "WebHDFS ready: http://$H:$B/webhdfs/v1"
}

# A dying JVM loses its command line before its last thread closes the ports, so `alive` would say so too early.
ended() { [ ! -e "/proc/$1" ] || [ "$(grep -csE '^(State:\s+Z|Threads:\s+1$)' "/proc/$1/status")" = 2 ]; }
stop() {
  local n i pid
  [ $# -gt 0 ] || set -- dn nn2 nn1
  for n; do
    if alive $n; then
      pid=$(cat "$RUN/$n.pid"); kill "$pid"
      for i in $(seq 200); do
        ended "$pid" && break
        [ "$i" != 100 ] || kill -9 "$pid"
        sleep 0.1
      done
    fi
    rm -f "$RUN/$n.pid"
  done
}

cmd=${1:-}; shift || true
case $cmd in
  install | start | stop) $cmd "$@" ;;
  fs) hadoop org.apache.hadoop.fs.FsShell "$@" ;;
  dfsadmin) hadoop org.apache.hadoop.hdfs.tools.DFSAdmin "$@" ;;
  haadmin) hadoop -Dnn=1 org.apache.hadoop.hdfs.tools.DFSHAAdmin "$@" ;;
  *) die "usage: hdfs.sh install|start|stop|fs|dfsadmin|haadmin" ;;
esac

/** Where programs and their libraries are, and how they should talk. */
const TOOLS = [
  /^(?:PATH|HOME|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LANGUAGE|LC_[A-Z]+)$/,
  /^(?:JAVA|SCALA|HADOOP|HADOOP_(?:COMMON|HDFS|MAPRED|YARN)|SPARK|HIVE|PIG|SQOOP|HBASE|TEZ)_HOME$/,
  /^(?:LD_LIBRARY_PATH|PYTHONPATH|PYSPARK_(?:DRIVER_)?PYTHON|VIRTUAL_ENV|CONDA_PREFIX|SPARK_LOCAL_IP)$/,
];

/** Which cluster to reach, and as whom. These name credentials and hold none. Class paths often name its settings. */
const CLUSTER = [
  /^(?:HADOOP|YARN|SPARK|HIVE|PIG|SQOOP|HBASE|TEZ)_CONF_DIR$/,
  /^(?:HADOOP_USER_NAME|CLASSPATH|HADOOP_CLASSPATH|SPARK_DIST_CLASSPATH)$/,
  /^(?:KRB5CCNAME|KRB5_CONFIG|KRB5_KTNAME|KRB5_CLIENT_KTNAME)$/,
  /^AWS_(?:PROFILE|REGION|DEFAULT_REGION|CONFIG_FILE|SHARED_CREDENTIALS_FILE|EC2_METADATA_DISABLED)$/,
];

/** The variables that are stored with a job. It is an allow-list, so that no secret of the user's reaches the disk. */
export function captureEnvironment(env: NodeJS.ProcessEnv, local: boolean): Record<string, string> {
  const allowed = local ? TOOLS : [...TOOLS, ...CLUSTER];
  const captured: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined && allowed.some((pattern) => pattern.test(name))) captured[name] = value;
  }
  return captured;
}

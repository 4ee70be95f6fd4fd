- id: oozie-validate
  name: oozie validate
  description: Find mistakes in Apache Oozie workflows, coordinators and bundles.
  entry: oozie validate
  language: node
  files: (\.xml|\.properties|(^|/)oozie\.config\.json)$
  # A change in one file can break an application in another, so the whole checkout is checked.
  pass_filenames: false

- id: oozie-validate
  name: oozie validate
  description: Find mistakes in Apache Oozie workflows, coordinators and bundles.
  entry: scripts/pre-commit-hook.sh
  language: script
  files: (\.xml|\.properties|(^|/)oozie\.config\.json)$
  # A change in one file can break an application in another, so the whole checkout is checked.
  pass_filenames: false

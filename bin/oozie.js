#!/usr/bin/env node
require("../dist/oozie.js");

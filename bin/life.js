#!/usr/bin/env node
require("../dist/js/launch.cjs").compileCli().start();

#!/usr/bin/env node
// The actionline-editor command. build-command.mjs bundles it, since an installed package has none of the libraries.
import { readOptions } from "./launch.mjs";
import { openEditor } from "./open-editor.mjs";

await openEditor(readOptions("actionline-editor"));

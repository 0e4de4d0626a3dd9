"""Fail if any files import one another in a circle. The layers are lint-imports' to check."""

from graphlib import TopologicalSorter

import grimp

graph = grimp.build_graph("spacy_sentilex", "scripts", cache_dir=None)
imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
TopologicalSorter(imports).prepare()  # its CycleError names the files

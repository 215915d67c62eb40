"""From a file's text to its `Rulebook`, with every formula and step parsed. `sections.read_rulebook` is the way in."""

### What reaches the user through the reader of TOML or the writer of a file.

toml-refused = { $cause }
bad-wear = wear goes from 0 to 1, but this is { $value }
model-too-large = the model is past the 4 GiB that a glTF file holds; take a part with --origin and --radius

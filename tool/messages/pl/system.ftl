### What reaches the user through the reader of TOML or the writer of a file.

toml-refused = błąd w zapisie TOML: { $cause }
bad-wear = zużycie ma zakres od 0 do 1, a tu jest { $value }
model-too-large = model przekracza 4 GiB, które mieści plik glTF; wybierz część opcjami --origin i --radius

### What `mend` prints.

mend-made = Naprawione:
mend-placed-several-times = Bez zmian, bo wpis jest wstawiany kilka razy:
mend-not-spelt-out = Bez zmian, bo część wpisu pochodzi z parametru lub dołączanego pliku:
mend-differs = Bez zmian, bo tor wygląda lub działa inaczej niż to, co by po nim zostało:
mend-may-be-needed = Bez zmian, bo właśnie od tego toru może zależeć zdarzenie, ustawienie albo inna sceneria:
mend-untried = Zostaje do następnego uruchomienia `mend`:
mend-does-harm = Bez zmian, bo poprawka by nie wystarczyła albo dodałaby nową usterkę:
mend-no-safe-answer = Bez zmian, bo tylko Ty wiesz, jak ma być:
mend-count = Naprawiono { $count } { $count ->
    [one] usterkę
    [few] usterki
   *[other] usterek
}.
mend-nothing-left = Nie zostało nic do naprawy.
mend-left = Do przejrzenia: { count-errors } i { count-warnings }; `maszyna-track check` pokazuje je wszystkie, z poradami.

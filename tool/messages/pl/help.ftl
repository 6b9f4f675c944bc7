### `--help` and wrong use. The English texts are the comments on the arguments, and clap's own.
### An argument is `help-COMMAND-ID`, or else `help-for-ID`.

help-usage = Użycie
help-commands = Polecenia
help-examples = Przykłady
help-heading-Arguments = Argumenty
help-heading-Options = Opcje
help-heading-Scenery = Sceneria
help-heading-Speed = Prędkość
help-heading-Method = Metoda
help-default = [domyślnie: { $value }]
help-values = [do wyboru: { $value }]

## Wrong use

help-unknown-argument = nieznana opcja lub zbędny argument `{ $argument }`
help-unknown-command = nieznane polecenie `{ $argument }`
help-missing-argument = brakuje: { $argument }
help-missing-value = brakuje wartości: { $argument }
help-wrong-value = błędna wartość `{ $value }` dla { $argument }
help-conflict = { $argument } nie może wystąpić razem z: { $value }
help-meant = może chodzi o `{ $value }`?
help-see = opis wypisuje `--help`

## The commands

help-maszyna-track = Sprawdza, naprawia i mierzy tory scenerii MaSzyny oraz nadaje im nierówności
help-maszyna-track-after = Każde polecenie czyta ustawienia scenerii NAZWA.scn z leżącego obok pliku NAZWA.track.toml; opcje mają przed nimi pierwszeństwo. Kod wyjścia: 0 po sukcesie, 1 po niepowodzeniu lub znalezieniu błędów, 2 po błędnym użyciu.
help-help = Wypisuje ten opis albo opis podanego polecenia
help-check = Wypisuje, co nie zadziała w symulatorze, gdzie to jest i jak to naprawić
help-check-more = Szuka tekstu, który symulator źle odczyta, końców, których nie połączy, błędnych kształtów, przechyłek i prędkości, miejsc, w których pantograf traci przewód, zbyt wysokich wartości `uneven` oraz nazw, które niczego nie wskazują. Błąd to usterka, która zatrzymuje pociąg.
help-check-after = Kod wyjścia: 0 bez błędów, 1 z błędami, 2 po błędnym użyciu. Ostrzeżenia go nie zmieniają.
help-mend = Wprowadza poprawki, które mają jedno bezpieczne rozwiązanie
help-mend-more = Łączy końce, usuwa duplikaty i tory o zerowej długości, odwraca błędny znak przechyłki lub wektora kontrolnego, przywraca wyprostowane łuki i zamyka wpisy. Pomija poprawkę, która dodałaby nową usterkę. Bez --write i --out tylko pokazuje zmiany.
help-grade = Nadaje każdemu torowi wartość `uneven`, która pasuje do jego wyglądu i jest bezpieczna dla pantografów
help-grade-more = Ocenia tory według tekstur, trawy, łuków, prędkości i przejazdów. Bez --write i --out tylko wypisuje raport. Wartości z --uneven i --uneven-switch zapisuje bez zmian.
help-undo = Cofa ostatni zapis `mend` lub `grade` z --write; uruchomione ponownie cofa poprzedni
help-undo-more = Twoje późniejsze zmiany zostają. Jeśli któraś przeszkadza, nic się nie zmienia, a program podaje, gdzie leży kopia zapasowa.
help-undo-after = Program pamięta 20 ostatnich zapisów każdej scenerii, w folderze .maszyna-track w jej folderze głównym.
help-measure = Przejeżdża tory drezyną pomiarową i podaje parametry z Id-14
help-measure-more = Podaje strzałki pionowe i poziome na cięciwie 10 m, wichrowatość na 5 m, odchyłkę szerokości i jej gradient, różnicę wysokości toków oraz wskaźnik J, i porównuje je z granicami dla prędkości toru. Zaprojektowane łuki, pochylenia i przechyłka nie są usterką.
help-view = Otwiera w przeglądarce jazdę po torach, która odświeża się po każdym zapisie scenerii
help-view-more = Pokazuje stronę polecenia `report` z widokiem 3D i pozwala wypróbować wartości. Odpowiada tylko temu komputerowi, nie zapisuje plików i działa do naciśnięcia Ctrl-C. To samo robi podanie samego pliku, bez polecenia.
help-report = Zapisuje stronę z mapą torów, ich pomiarami i usterkami do naprawy
help-report-more = Strona jest jednym plikiem i działa w przeglądarce bez internetu. Pokazuje to, co znajdują `measure` i `check`; kod wyjścia to 0 niezależnie od wyniku.
help-export = Zapisuje szyny, podsypkę i podkłady jako glTF, dla Blendera
help-export-more = Każdy widoczny tor kolejowy staje się obiektem z siatkami, które rysuje symulator. Tor z `sleepermodel` dostaje proste klocki tam, gdzie symulator kładzie jego model.
help-dump = Wypisuje geometrię torów jako tabelę z tabulatorami
help-dump-after = Położenia są we współrzędnych scenerii. W komórce, która nie dotyczy toru, stoi `-`.
help-waves = Wypisuje wbudowaną tabelę fal, od której można zacząć własną dla --waves

## Arguments of several commands

help-for-help = Wypisuje opis
help-for-version = Wypisuje wersję
help-for-lang = Język komunikatów; domyślnie z MASZYNA_TRACK_LANG albo z systemu
help-for-files = Sceneria: plik .scn, .scm lub .inc, z tym, co dołącza. Kilka plików jest czytanych jak jeden
help-for-demo = Używa wbudowanej scenerii przykładowej zamiast pliku
help-for-no-settings = Pomija plik NAZWA.track.toml z ustawieniami scenerii NAZWA.scn
help-for-root = Folder, od którego liczą się ścieżki w `include` [domyślnie: folder pierwszego pliku]
help-for-overlay = Czyta zamiast oryginałów kopie z tego folderu, zapisane przez --out; można powtórzyć
help-for-uneven = Wartość dla zwykłych torów, które jej nie mają, np. 18 albo "18;22;16"
help-for-uneven-switch = Wartość dla rozjazdów, które jej nie mają, np. "18;35"
help-for-waves = Używa tabeli fal z tego pliku; wbudowaną wypisuje `maszyna-track waves`
help-for-threads = Liczba wątków; 0 i 1 oznaczają pracę bez dodatkowych [domyślnie: po jednym na rdzeń]
help-for-turnouts = Buduje wszędzie prawdziwe rozjazdy: iglice, krzyżownice, kierownice, skrzyżowania i podrozjazdnice
help-for-default-speed = Prędkość torów, do których nie dociera żadne `velocity` [domyślnie: 40]
help-for-speed = Prędkość odcinka między dwoma miejscami; miejsce to X,Z, nazwa toru albo PLIK:WIERSZ; można powtórzyć
help-for-speeds = Czyta takie odcinki z pliku TOML: speeds = [{"{"} from = "a", to = "-107,2300", kmh = 120 {"}"}]
help-for-accepted = Pomija usterki, których klucze są w tym pliku, po jednym w wierszu
help-for-ignore = Pomija te rodzaje usterek, oddzielone przecinkami
help-for-save = Zapisuje do tego pliku to, co byłoby wypisane, np. tabela.csv z --format excel
help-for-format = Postać wyniku; excel to CSV, który polski Excel otwiera dwuklikiem
help-for-write = Zmienia pliki samej scenerii; cofa to `maszyna-track undo`
help-for-out = Zapisuje kopie zmienionych plików w tym folderze, poza folderem głównym scenerii

## Arguments of one command

help-check-all = Wypisuje wszystkie usterki, a nie tylko kilka najgorszych z każdej grupy
help-check-format = Postać listy usterek; każda oprócz text zawiera wszystkie. excel to CSV dla polskiego Excela, a keys to klucze dla --accepted
help-grade-report = Zapisuje stronę polecenia `report` dla scenerii z nadanymi wartościami
help-grade-strip = Usuwa wszystkie wartości
help-grade-table = Wypisuje zamiast raportu po wierszu dla każdego toru
help-grade-explain = Wyjaśnia zamiast raportu, skąd tor ma swoją wartość
help-grade-print-wear = Wypisuje wbudowaną tabelę zużycia tekstur, od której można zacząć własną
help-grade-refresh = Dobiera na nowo wartości zapisane przez `grade`, a zostawia wpisane lub zmienione ręcznie
help-grade-regrade = Zastępuje wszystkie wartości, także wpisane ręcznie
help-grade-route = Pogarsza tor wzdłuż drogi między dwoma miejscami (X,Z, nazwa toru albo PLIK:WIERSZ); z --uneven nadaje tę wartość tylko tej drodze
help-grade-gain = Mnoży wartości wszystkich torów, od 0 do 10 [domyślnie: 1]
help-grade-near = Jaka część torów na drewnianych podkładach i przy zmianach krzywizny zbliża się do granicy Id-14, od 0 do 1 [domyślnie: 0.6]
help-grade-straight = Zwykłe tory, które mają zostać równe, oddzielone przecinkami
help-grade-ceiling = Ustala pułap iloczynu wartości pionowej i prędkości dla wszystkich torów pod siecią
help-grade-wear = Czyta zużycie tekstur z tego pliku TOML zamiast z wbudowanej tabeli
help-grade-compat = Daje wartości skryptu track_uneven_grade.py z symulatora, za którymi nie każdy pantograf nadąża
help-undo-file = Sceneria albo plik zmieniony przez zapis
help-measure-route = Mierzy tylko drogę między dwoma miejscami (X,Z, nazwa toru albo PLIK:WIERSZ)
help-measure-no-dips = Pomija dołki na stykach szyn
help-measure-by = Co dostaje wiersz w tabeli lub CSV: ciąg torów czy tor; JSON ma jedno i drugie
help-measure-samples = Zapisuje do tego pliku CSV pomiar co 0.5 m; `-` wypisuje go zamiast podsumowania
help-view-no-open = Wypisuje adres strony, ale nie otwiera przeglądarki
help-view-port = Port na 127.0.0.1 [domyślnie: dowolny wolny]
help-report-out = Strona do zapisania
help-export-out = Binarny plik glTF do zapisania
help-export-exaggerate = Powiększa nierówności tyle razy, najwyżej 1000
help-export-origin = Umieszcza ten punkt scenerii w początku układu modelu
help-export-radius = Bierze tylko tory, które podchodzą do --origin na tyle metrów
help-dump-table = Tabela do wypisania: tory z połączeniami i wartościami, położenia osi, wierzchołki siatek albo podkłady
help-dump-step = Odstęp między położeniami osi; koniec toru zawsze ma swoje

from support import event, ics


def test_a_long_list_of_missing_events_says_how_many_more(daywise, write):
    daywise("import", write(ics(*(event("Talk", f"tue {hour}:00-{hour}:30") for hour in range(10, 17)))))
    ran = daywise("import", write(ics(event("Other", "wed 10:00-11:00"))))
    assert (ran.err.count("Talk,"), ran.err.split()[-3:]) == (5, ["and", "2", "more"])


def test_an_import_counts_what_it_left(daywise, write):
    for sequence in (2, 1):
        ran = daywise("import", write(ics(event("Talk", "tue 10:00-11:00", f"SEQUENCE:{sequence}", uid="t"))))
    assert "0 unchanged, 1 not applied" in ran.out


def test_a_backup_into_a_missing_folder_names_the_file(daywise, tmp_path):
    ran = daywise("backup", tmp_path / "absent" / "saved.zip")
    assert (ran.code, "saved.zip: name a file in a folder that exists" in ran.err) == (2, True)

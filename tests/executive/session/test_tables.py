"""Spreadsheets, as people save them, become facts that English questions and policies meet."""

import zipfile
from datetime import date
from fractions import Fraction

import pytest
from openpyxl import Workbook

import nelsp
from nelsp.executive.session.input_files import read_logic_file
from nelsp.executive.sources import confinement
from nelsp.executive.sources.tables import grids
from nelsp.logic.quantities import Quantity

STAFF = """\
Name,Role,Salary (EUR),Start date,Reports to,Remote,Skills
Otto Kern,Senior Engineer,61000.5,2019-03-14,Ida Voss,yes,Python; Welding
Ida Voss,Manager,78000,2015-11-02,,no,Python
Léa Brun,Intern,14400,2024-09-30,Ida Voss,,
"""


@pytest.fixture
def write(tmp_path):
    def write(content, name="employees.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def facts(path, **options):
    return sorted(str(entry.logic) for entry in read_logic_file(path, **options).statements)


def answers(kb, expected):
    return {question: str(kb.ask(question)) for question in expected}


def test_a_table_answers_at_once_and_cites_its_cells(write):
    expected = {
        "What is the salary of Otto Kern?": "61000.5 euros",
        "What is the start date of Ida Voss?": "2 November 2015",
        "Who reports to Ida Voss?": "Léa Brun, Otto Kern",
        "Which employees are engineers?": "Otto Kern",
        "Which employee has the highest salary?": "Ida Voss",
        "How many employees are there?": "at least 3",
        "What are the skills of Otto Kern?": "Python, Welding",
        "Is Ida Voss remote?": "no",
        "Is Léa Brun remote?": "unknown",
        "Is Otto Kern an intern?": "unknown",
    }
    with nelsp.KnowledgeBase() as kb:
        report = kb.load(path := write(STAFF))
        assert not (report.skipped or report.conflicts or report.unchecked)
        assert answers(kb, expected) == expected
        [cell] = kb.ask("What is the salary of Ida Voss?").evidence
        assert str(cell) == f"{path}:3:3: Ida Voss, Salary (EUR): 78000"
        assert kb.read("The salary of Ida Voss is 5 euros.").conflicts


@pytest.mark.parametrize("policy_first", [True, False])
def test_a_policy_applies_to_the_rows(write, policy_first):
    policy = "Every employee who has a salary of more than 60000 EUR is an insider."
    with nelsp.KnowledgeBase() as kb:
        steps = [lambda: kb.read(policy), lambda: kb.load(write(STAFF))]
        for step in steps if policy_first else steps[::-1]:
            assert not step().skipped
        assert str(kb.ask("Who is an insider?")) == "Ida Voss, Otto Kern"


@pytest.mark.parametrize("bound", ["£60,000", "60000 GBP"])
def test_pounds_in_a_table_are_those_of_a_text(write, bound):
    with nelsp.KnowledgeBase() as kb:
        kb.load(write(STAFF.replace("EUR", "£")))
        kb.read(f"Every employee who has a salary of more than {bound} is an insider.")
        assert str(kb.ask("Who is an insider?")) == "Ida Voss, Otto Kern"


def test_a_complete_table_proves_what_it_does_not_list(write):
    with nelsp.KnowledgeBase() as kb:
        kb.read("Rex is a dog.")
        path = write(STAFF)
        assert not kb.load(path, complete=True).unchecked
        answer = kb.ask("Which employees are not interns?")
        assert (str(answer), answer.complete, len(answer.proofs)) == (
            "Ida Voss, Otto Kern",
            True,
            2,
        )
        assert kb.ask("Is Rex an employee?").status == "no"
        assert kb.ask("Is Rex an intern?").status == "unknown"
        assert kb.read("Bo Lund is an employee.").conflicts
        kb.load(path)
        assert kb.ask("Is Otto Kern an intern?").status == "unknown"


def test_a_row_is_a_manager_by_its_role_or_by_managing(write):
    table = "Name,Role,Manager,Department\nAnn,Manager,,IT\nBo,Cook,Ann,IT\nCy,Cook,Bo,Sales"
    expected = {
        "Which employees are not managers?": "Cy",
        "What is the department of Bo?": "IT",
        "What is Cy's department?": "Sales",
    }
    with nelsp.KnowledgeBase() as kb:
        assert not kb.load(write(table), complete=True).conflicts
        assert answers(kb, expected) == expected


def test_a_plural_above_whole_numbers_counts(write):
    expected = {
        "How many pages does Dune have?": "300",
        "How many maps does Dune have?": "0",
        "Which books have more than 200 pages?": "Dune",
        "What is the number of pages of Oss?": "120",
        "What are the sales of Dune?": "5000",
        "Which book has the highest sales?": "Oss",
        "How many sales does Dune have?": "5000",
    }
    table = "Title,Pages,Number of maps,Sales\nDune,300,0,5000\nOss,120,2,7000"
    with nelsp.KnowledgeBase() as kb:
        kb.load(write(table, "books.csv"))
        assert answers(kb, expected) == expected


def test_a_large_table_gives_the_answers_of_a_small_one(write):
    rows = (f"P{n},{'Intern' if n else 'Cook'},{n + 100},{20 + n % 40}\n" for n in range(600))
    with nelsp.KnowledgeBase() as kb:
        report = kb.load(write("Employee,Role,Salary,Age\n" + "".join(rows)), complete=True)
        assert not (report.conflicts or report.skipped)
        assert str(kb.query("salary.of(X, 'P7')")) == "107"
        assert str(kb.ask("Which employees are not interns?")) == "P0"
        assert kb.tell("age.of(99, 'P7')").conflicts and kb.tell("salary.of(1, 'P7')").conflicts
        rows = (f"Q{n},1,{n}\n" for n in range(600))
        second = kb.load(write("Name,Floor,Age\n" + "".join(rows) + "P7,1,5\n", "more.csv"))
        assert [conflict.text for conflict in second.conflicts] == ["P7, Age: 5"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + STAFF.replace("\n", "\r\n"),
        STAFF.replace("\n", "\r"),
        STAFF.replace(",", "\t"),
        STAFF.replace("; ", "/").replace(",", ";").replace("/", ", ").replace("0.5", "0,5"),
        "sep=|\n" + STAFF.replace(",", "|"),
        "Our staff,,,,,,\nExported:,today\n\n" + STAFF.replace("\nIda", "\n,,,,,,\n\nIda"),
        STAFF + "Total,,153400.5\n\nAsk Ida for changes\n",
        f"```\n{STAFF}```",
        STAFF.replace(" (EUR)", "").replace("Skills\n", "Skills\n,,[€]\n"),
        STAFF.replace("(EUR)", "（EUR）").replace("78000", "７８０００"),
        STAFF + STAFF.partition("\n")[0],
        STAFF.replace(",", " , ").replace("Léa", "Le\u0301a"),
        STAFF.replace("61000.5", '"€61,000.50"')
        .replace("78000", "78 000")
        .replace(" (EUR)", " in euros"),
        STAFF.replace("2019-03-14", "14/03/2019").replace("2015-11-02", "02/11/2015"),
        STAFF.replace("2019-03-14", "3/14/2019 0:00").replace("2015-11-02", '"Nov 2, 2015"'),
        STAFF.replace("Salary (EUR),Start date,Reports to", "SALARY_EUR,start_date,reportsTo"),
        STAFF.replace("yes", "TRUE").replace(",no", ",N").replace(",,\n", ",n/a,-\n"),
    ],
)
def test_a_table_as_people_save_it_gives_the_same_facts(write, saved):
    assert facts(write(STAFF)) == facts(write(saved))


@pytest.mark.parametrize(
    ("header", "cell", "value", "unit"),
    [
        ("Cost", "(1,250.75)", "-1250.75", ""),
        ("Cost", "1.234.567,8 €", "1234567.8", "euros"),
        ("Cost", "−$5", "-5", "dollars"),
        ("Cost", "1'250", "1250", ""),
        ("Cost", "12,34,567", "1234567", ""),
        ("Cost", "1.5E+3", "1500", ""),
        ("Cost ($m)", "2.5", "2500000", "dollars"),
        ("Cost (thousands)", "7", "7000", ""),
        ("Cost [kWh]", "7", "7", "kWh"),
        ("Cost (%)", "15%", "15", "%"),
        ("Cost (km)", "300 m", "300", "m"),
    ],
)
def test_numbers_and_units(write, header, cell, value, unit):
    theory = read_logic_file(write(f'Name,{header}\nAnn,"{cell}"\n', "t.csv"))
    *_, fact = theory.statements
    number = fact.logic.args[0]
    assert (fact.logic.predicate, number.value, number.unit) == ("cost.of", Fraction(value), unit)


def test_codes_stay_text(write):
    found = facts(
        write("Name,Room,Line,Seat\nAnn,007,+49 30 123456,12a\nBo,12,+1 555 0100,3b", "t.csv")
    )
    assert {"room.of('007', 'Ann')", "room.of('12', 'Bo')", "seat.of('12a', 'Ann')"} <= set(found)
    assert "line.of('+49 30 123456', 'Ann')" in found


def test_the_name_column_is_found(write):
    assert "age.of(3, 'Ann Lee')" in facts(write("ID,First name,Last name,Age\n1,Ann,Lee,3"))
    assert "product('Anvil')" in facts(write("No.,Product,Price\n1,Anvil,3\n2,Axe,3", "t.csv"))
    assert "firm('Total')" in facts(write("Firm,Seat,Staff\nTotal,Paris,9", "t.csv"))
    assert "order('17')" in facts(write("Order ID,Buyer\n17,Ann\n18,Ann", "t.csv"))
    assert not any(
        "salary('" in fact for fact in facts(write("Name,Salary\nAnn,3", "salaries.csv"))
    )


def test_labels_prove_no_more_than_they_say(write):
    with nelsp.KnowledgeBase() as kb:
        kb.load(write("City,Country,Founded\nKell,Tolm,1850", "t.csv"))
        kb.load(write("Name,Floor\nBo,2", "former_employees.csv"))
        assert not kb.load(write("Tool,Lowest price,Price\nAxe,3,5", "u.csv")).conflicts
        expected = {
            "Is Kell in Tolm?": "yes",
            "Is Tolm in Kell?": "no",
            "When was Kell founded?": "1850",
            "Is Bo an employee?": "unknown",
            "What is the price of Axe?": "5",
        }
        assert answers(kb, expected) == expected


def test_the_place_of_a_row_does_not_lie_in_the_row(write):
    staff = "Name,City,Country,Department\nAnn Lee,Kell,Tolm,Sales\nBo Day,Ulm,Veld,Audit"
    with nelsp.KnowledgeBase() as kb:
        kb.load(write(staff, "employees.csv"))
        kb.load(write("Country,City\nArlen,Orm", "lands.csv"))
        expected = {
            "Is Kell in Ann Lee?": "unknown",
            "Is Tolm in Ann Lee?": "unknown",
            "Is Sales in Ann Lee?": "unknown",
            "Which employees are in Kell?": "Ann Lee",
            "Which employees are in Audit?": "Bo Day",
            "What is the country of Ann Lee?": "Tolm",
            "What is Bo Day's department?": "Audit",
            "Whose city is Ulm?": "Bo Day",
            "Is Orm in Arlen?": "yes",
        }
        assert answers(kb, expected) == expected


def test_what_is_left_out_is_reported(write):
    table = "Ages\nName,Age,,Floor\nAnn,3,x,1\nBo,about 4,,1\n,5,,1\nCy,6,,1\nCy,7,,2\nTotal,25\n"
    with nelsp.KnowledgeBase() as kb:
        report = kb.load(write(table))
    assert [(part.line, part.text) for part in report.skipped] == [
        (2, "column 3"),
        (4, "Bo, Age: about 4"),
        (5, "5, 1"),
        (6, "Cy"),
        (7, "Cy"),
        (8, "Total, 25"),
    ]
    assert [(part.kind, part.text) for part in report.layout] == [("title", "Ages")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("Name,Age\n", ":1: it has no rows"),
        ("Ann,3\nBo,4", ":1:2: the first row must name the columns"),
        ("Name,Age\nAnn,3\nKern, Otto,4\nBo,5", ":3: the row has 3 cells"),
        ('Name,Age\nAnn,3\n"Bo,4\nCy,5', ":3: a quotation mark is not closed"),
        ("Name,Born\nAnn,2001-01-01\nBo,01/02/2003", ":3:2: '01/02/2003' may have the day or"),
        ("Name,Born\nAnn,13/02/03", "does not give its century"),
        ("Name;Pay\nAnn;1.234", ":2:2: '1.234' may have decimals or thousands"),
        ("Name;Pay\nAnn;1.5\nBo;2,5", ":3:2: '1.5' has a decimal point and '2,5'"),
        ("All pay in thousands\nName,Pay\nAnn,5", ":1: this scales the numbers"),
        ("Name,Age\nLéa,3".encode("cp1252"), ":2: not UTF-8"),
        ("Name,Age\nAnn,3".encode("utf-16-le"), "save it as UTF-8"),
        ("Name,Start date\nAnn,43538", ":2:2: 43538 is a spreadsheet's day number"),
        ("Name" + ",x" * grids.MAX_COLUMNS, "more than 1,000 columns"),
    ],
)
def test_a_faulty_table_is_refused_by_cause_and_replaces_nothing(write, content, message):
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.load(write("Name,Age\nEd,9"))
        with pytest.raises(nelsp.NelspError, match=r"employees\.csv") as refusal:
            kb.load(write(content))
        assert message in str(refusal.value) and kb.names() == ("Ed",)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "Name,Age\nAnn,3", "it must name that kind"),
        ("interns.csv", "Employee,Age\nAnn,3", "every employee or every intern"),
        ("interns.csv", "Name,Age,Floor\nAnn,3,1\nAnn,4,1\nBo,5,1", "another row has this name"),
        ("interns.csv", "Name,Age,Floor\nAnn,3,1\n,4,1", "it has no name"),
        ("t.theory", "p(a)", "only a table"),
    ],
)
def test_a_table_that_cannot_be_complete_is_refused(write, name, content, message):
    with pytest.raises(nelsp.NelspError, match=message):
        read_logic_file(write(content, name), complete=True)


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Old" else "visible"
        for row in rows:
            sheet.append([cell[0] if isinstance(cell, tuple) else cell for cell in row])
            for n, cell in enumerate(row, start=1):
                if isinstance(cell, tuple):
                    sheet.cell(sheet.max_row, n).number_format = cell[1]
    book.save(path)
    return path


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    header = ["Name", "Bonus (%)", "Pay", "Hired", "Room", "Remote"]
    ann = [
        "Ann",
        (0.07, "0%"),
        (0.1 + 0.2, "#,##0.00 [$€-407]"),
        date(2020, 1, 2),
        (7, "000"),
        True,
    ]
    sheets = {"Cooks": [["Our cooks"], [], header, ann], "Dogs": [["Name"], ["Rex"]]}
    path = workbook(
        tmp_path / "b.xlsx",
        **sheets,
        Old=[["Dog"], ["Fido"]],
        Empty=[],
        About=[["Made by us"], ["in May"]],
    )
    with nelsp.KnowledgeBase() as kb:
        assert [part.text for part in kb.load(path).skipped] == ["Old", "About"]
        expected = {
            "What is the bonus of Ann?": "7 %",
            "What is the pay of Ann?": "0.3 euros",
            "When was Ann hired?": "2 January 2020",
            "What is the room of Ann?": "007",
            "Which cooks are remote?": "Ann",
            "Who is a dog?": "Rex",
        }
        assert answers(kb, expected) == expected
        [cell] = kb.ask("What is the pay of Ann?").evidence
        assert (cell.source, cell.line, cell.column) == (f"{path}#Cooks", 4, 3)


def test_merged_cells_and_a_stray_one(tmp_path):
    sheet = (book := Workbook()).active
    for place, value in {"B3": "Name", "C3": "Team", "B4": "Ann", "C4": "Red", "B5": "Bo"}.items():
        sheet[place] = value
    sheet.merge_cells("C4:C5")
    book.save(path := tmp_path / "t.xlsx")
    assert facts(path) == ["team.of('Red', 'Ann')", "team.of('Red', 'Bo')"]
    sheet["ZZ100000"] = 1
    book.save(path)
    with pytest.raises(nelsp.NelspError, match="spread over more than 20,000,000 cells"):
        facts(path)


def test_a_faulty_workbook_is_refused_by_cause(tmp_path, write):
    with zipfile.ZipFile(
        packed := tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(confinement.MAX_UNPACKED_BYTES + 1))
    refusals = {
        workbook(tmp_path / "sum.xlsx", S=[["Name", "Age"], ["Ann", "=1+2"]]): "B2 has no value",
        workbook(
            tmp_path / "mixed.xlsx", S=[["Name", "Pay"], ["Ann", 1.234], ["Bo", "1,5"]]
        ): "comma",
        write("Name,Age", "text.xlsx"): "is no .xlsx file",
        packed: "unpacks to more than 200 MB",
    }
    for path, message in refusals.items():
        with pytest.raises(nelsp.NelspError, match=message):
            read_logic_file(path)


def test_too_many_cells_are_refused():
    with pytest.raises(nelsp.NelspError, match="more than 5,000,000 cells"):
        grids.read_delimited(("x," * 1000 + "\n") * 5001, ",")
    with pytest.raises(nelsp.NelspError, match="more than 20,000,000 delimiters and lines"):
        grids.read_delimited("Name,Age\n" + "," * grids.MAX_AREA, ",")


def test_currency_codes_are_the_currencies():
    assert (
        Quantity(Fraction(5), "EUR")
        == Quantity(Fraction(5), "euros")
        != Quantity(Fraction(5), "USD")
    )

import nelsp


def test_a_border_is_that_of_the_land_that_is_said_to_have_it():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Tolm has a long border with Arran. The border is in Orn.")
        kb.read("Brill's border with Kesh is old.")
        assert str(kb.query("border('Arran', X)")) == "Tolm"
        assert str(kb.query("border('Kesh', X)")) == "Brill"

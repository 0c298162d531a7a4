"""The sentences that any rule of births and survivals is told in."""


def births_and_survivals(birth: str | bool, survival: str | bool) -> str:
    """Each is a condition, such as "it has 3 neighbours", or True for always and False for never."""
    if isinstance(birth, bool):
        born = "Every empty square comes to life." if birth else "No empty square ever comes to life."
    elif birth == survival:
        return f"A square is alive next if {birth}, whether or not it is alive now."
    else:
        born = f"An empty square comes to life if {birth}."
    if isinstance(survival, bool):
        return f"{born} A live square {'never dies' if survival else 'always dies at the next step'}."
    return f"{born} A live square survives if {survival}, and otherwise dies."

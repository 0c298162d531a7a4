"""How common Life's objects are."""

# Percentages of the objects left by 16×16 soups at 50% on the endless plane, under Life only.
# They come from the Catagolue census, by Catagolue's contributors, at 1.8 × 10¹⁴ objects.
SHARES: dict[str, float] = {
    "xs4_33": 30.888,  # block
    "xp2_7": 28.685,  # blinker
    "xs6_696": 16.369,  # beehive
    "xq4_153": 8.782,  # glider
    "xs7_2596": 4.829,  # loaf
    "xs5_253": 4.465,  # boat
    "xs6_356": 3.076,  # ship
    "xs4_252": 0.972,  # tub
    "xs8_6996": 0.946,  # pond
    "xs7_25ac": 0.313,  # long boat
    "xp2_7e": 0.219,  # toad
    "xs12_g8o653z11": 0.159,  # ship-tie
    "xp2_318c": 0.068,  # beacon
    "xq4_6frc": 0.013,  # lightweight spaceship
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": 0.007,  # pulsar
}

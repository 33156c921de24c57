<?xml version="1.0" encoding="UTF-8"?>
<api>
<page>1 of 1</page>
<games total="3">
<game>
<game_number>14412345</game_number><game_state>F</game_state><tournament>Winter Ring - R1-B1</tournament>
<private>Y</private><speed_game>N</speed_game><map>Luxembourg</map><random_map>Y</random_map>
<game_type>S</game_type><initial_troops>E</initial_troops><play_order>S</play_order><bonus_cards>1</bonus_cards>
<fortifications>C</fortifications><war_fog>Y</war_fog><trench_warfare>N</trench_warfare>
<round_limit>20</round_limit><round>9</round><time_remaining>0</time_remaining>
<players><player state="Won">Brass Kettle</player><player state="Lost">Zoë</player></players>
</game>
<game>
<game_number>14412346</game_number><game_state>A</game_state><tournament>Winter Ring - R1-B1</tournament>
<map>Salt &amp; Pepper (Random)</map><war_fog>N</war_fog>
<players><player state="Lost">Brass Kettle</player><player state="Playing">Zoë</player></players>
</game>
<game>
<game_number>14412347</game_number><game_state>W</game_state><tournament>Winter Ring - R1-B2</tournament>
<map>Random</map>
<players><player state="Reserved">Zoë</player><player state="Open"></player></players>
</game>
</games>
</api>

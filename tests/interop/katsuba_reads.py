"""Checks that katsuba reads a KIWAD, and the BINd template in it, as qkcore wrote them.

Usage: katsuba_reads.py ARCHIVE FOLDER TYPES
"""

import sys
from pathlib import Path

from katsuba.op import STATEFUL_FLAGS, Serializer, SerializerOptions, TypeList
from katsuba.wad import Archive


def main(path: str, folder: str, types: str) -> None:
    archive = Archive.mmap(path)
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    expected = {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
    assert {name: archive[name] for name in archive} == expected

    options = SerializerOptions()
    options.shallow, options.flags, options.property_mask = False, STATEFUL_FLAGS, 7
    hat = Serializer(options, TypeList.open(types)).deserialize(archive["ObjectData/Hat.xml"][4:])
    assert (hat["m_objectName"], hat["m_baseCost"], hat["m_rarity"]) == (b"Hat" * 60, 12.5, 2)
    assert list(hat["m_adjectiveList"]) == [b"tall", b"", b"blue"]
    glow, nothing = hat["m_behaviors"]
    assert (glow["m_behaviorName"], glow["m_radius"], nothing) == (b"GlowBehavior", 2.5, None)
    print(f"katsuba reads {len(expected)} files of {path}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The benchmark's jobs, done by the katsuba wheel. It prints as the C drivers do."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from katsuba.op import STATEFUL_FLAGS, Serializer, SerializerOptions, TypeList
from katsuba.wad import Archive

Job = Callable[[], object]


def serializer(types: str, *, shallow: bool, flags: int, mask: int) -> Serializer:
    options = SerializerOptions()
    options.shallow, options.flags, options.property_mask = shallow, flags, mask
    return Serializer(options, TypeList.open(types))


def open_one(path: str, name: str) -> Job:
    return lambda: Archive.mmap(path)[name]


def read_all(path: str, listing: str) -> Job:
    archive, names = Archive.mmap(path), Path(listing).read_text().splitlines()
    return lambda: sum(len(archive[name]) for name in names)


def load_types(path: str) -> Job:
    return lambda: TypeList.open(path)


def decode(types: str, blob: str, mode: str) -> Job:
    reader = serializer(types, shallow=mode == "shallow", flags=0, mask=24)
    data = Path(blob).read_bytes()
    return lambda: reader.deserialize(data)


def manifest(types: str, path: str) -> Job:
    reader = serializer(types, shallow=False, flags=STATEFUL_FLAGS, mask=7)
    return lambda: reader.deserialize(Archive.mmap(path)["TemplateManifest.xml"][4:])


JOBS: dict[str, Callable[..., Job]] = {
    "open-one": open_one,
    "read-all": read_all,
    "load-types": load_types,
    "decode": decode,
    "manifest": manifest,
}


def main(name: str, runs: str, batch: str, *arguments: str) -> None:
    job, times = JOBS[name](*arguments), []
    for _ in range(int(runs)):
        start = time.perf_counter_ns()
        for _ in range(int(batch)):
            job()
        times.append((time.perf_counter_ns() - start) / int(batch))
    print(min(times), 0)


if __name__ == "__main__":
    main(*sys.argv[1:])

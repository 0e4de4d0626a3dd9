"""The third-party files that project.yml lists: fetched, verified and kept to their tier."""

import gzip
import hashlib
import io
import os
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import srsly

from spacy_sentilex.errors import SentilexError

from .command import run_command

_DOWNLOADS = "assets/downloads/"


class MissingAssetError(SentilexError):
    """A file that is not there, as opposed to one that is wrong."""


def _read_member(archive: Path, member: str) -> bytes:
    try:
        if archive.suffix == ".zip":
            with zipfile.ZipFile(archive) as zipped:
                return zipped.read(member)
        with tarfile.open(archive) as tar:
            return (tar.extractfile(member) or io.BytesIO()).read()
    except KeyError:
        raise SentilexError(f"{archive} holds no {member}. Name it with its folder.") from None
    except (EOFError, tarfile.TarError, zipfile.BadZipFile) as error:
        raise SentilexError(f"{archive} is damaged ({error}). Delete it.") from error


class Assets:
    """With `for_shipping`, files that may not go into the shipped model cannot be read."""

    def __init__(self, project: Path = Path(), for_shipping: bool = False) -> None:
        if not (project / "project.yml").is_file():
            raise SentilexError("There is no project.yml here; run this in a spacy-sentilex clone.")
        self.project, self._for_shipping = project, for_shipping
        self._local = os.environ.get("SENTILEX_DATA")
        self.folder = Path(self._local) if self._local else project / _DOWNLOADS
        listed = srsly.read_yaml(project / "project.yml")["assets"]
        self._files = {a["dest"].removeprefix(_DOWNLOADS): a for a in listed if "checksum" in a}

    def path(self, name: str) -> Path:
        """The file, once its checksum is right."""
        asset, path = self._files[name], self.folder / name
        if self._for_shipping and (asset["tier"] == "research" or asset.get("test")):
            raise SentilexError(f"{name} may not be an input of the shipped model.")
        if not path.is_file():
            remedy = "Run `spacy project run assets`, or name a folder in SENTILEX_DATA."
            if "obtain_from" in asset:
                remedy = f"It may not be passed on; get it from {asset['obtain_from']}"
            raise MissingAssetError(f"{path} is missing. {remedy}")
        if not self._is_intact(name):
            raise SentilexError(f"{path} has the wrong checksum. Delete it and fetch it again.")
        return path

    def locate(self, argument: str) -> str:
        """Where a listed `assets/downloads/NAME` really is. Any other argument stays as it is."""
        name = argument.removeprefix(_DOWNLOADS)
        return str(self.path(name)) if name != argument and name in self._files else argument

    def member(self, name: str, member: str) -> bytes:
        """One file of the zip `name`, by its path in the zip."""
        if self._for_shipping and member != self._files[name].get("train_member"):
            raise SentilexError(f"{member} of {name} may not be an input of the shipped model.")
        return _read_member(self.path(name), member)

    def _is_intact(self, name: str) -> bool:
        digest = hashlib.md5((self.folder / name).read_bytes(), usedforsecurity=False)
        return digest.hexdigest() == self._files[name]["checksum"]

    def text(self, name: str, encoding: str = "utf-8-sig") -> str:
        data = self.path(name).read_bytes()
        return (gzip.decompress(data) if name.endswith(".gz") else data).decode(encoding)

    def lines(self, name: str, encoding: str = "utf-8-sig") -> list[str]:
        """Split at line feeds alone: tweets hold other line separators."""
        return [line.rstrip("\r") for line in self.text(name, encoding).rstrip("\r\n").split("\n")]

    def fetch(self) -> None:
        """Download what is missing or damaged, unless a local folder is named."""
        if self._local:
            return
        from weasel.cli.assets import project_assets

        for name, asset in self._files.items():
            # weasel keeps a bad download and does not fetch it again.
            if "url" in asset and (self.folder / name).is_file() and not self._is_intact(name):
                (self.folder / name).unlink()
        project_assets(self.project)
        for name, asset in self._files.items():
            if "archive" in asset and (archive := self.project / asset["archive"]).is_file():
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).write_bytes(_read_member(archive, asset["member"]))

    def verify(self) -> Iterator[str]:
        """Fail on a missing or wrong file, but only report one that users must get themselves."""
        for name, asset in self._files.items():
            try:
                self.path(name)
            except MissingAssetError as error:
                if "obtain_from" not in asset:
                    raise
                yield str(error)


def main() -> None:
    """Fetch the data, unless SENTILEX_DATA names a folder, and verify it."""
    assets = Assets()
    assets.fetch()
    for missing in assets.verify():
        print(missing)
    print(f"The files in {assets.folder} are verified.")


if __name__ == "__main__":
    run_command(main)

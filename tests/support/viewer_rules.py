"""Whether Second Life's viewer loads a .anim. It shares neither code nor tables with Footing."""

from dataclasses import dataclass

from places import read_table

MOST_CONSTRAINTS = 10


@dataclass
class Viewer:
    parents: dict  # Of each bone.
    volumes: dict  # The bone of each.
    names: dict  # From every spelling of a joint to its own.

    @classmethod
    def from_tables(cls, skeleton, volumes, attachments):
        bones, volumes = read_table(skeleton), read_table(volumes)
        names = {row["name"]: row["name"] for row in volumes}
        for row in read_table(attachments):
            names |= dict.fromkeys([row["name"], row["name"].replace(" ", "_")], row["name"])
        for row in bones:
            aliases = [alias for alias in row["aliases"].split() if alias != "-"]
            names |= dict.fromkeys([row["name"], *aliases], row["name"])
        return cls(
            {row["name"]: row["parent"] for row in bones},
            {row["name"]: row["parent"] for row in volumes},
            names,
        )

    def _takes(self, constraint, keyed):
        length, kind, source, _, _, _, target = constraint[:7]
        source, target = (name.split(b"\0")[0].decode() for name in (source, target))
        if kind > 1 or source not in self.volumes or target not in {"GROUND", *self.volumes}:
            return False
        chain = [self.volumes[source]]
        for _ in range(length):
            chain.append(self.parents.get(chain[-1]))
        return length <= len(keyed) and set(chain) <= keyed

    def loads(self, anim):
        if not anim.tracks or not set(anim.tracks) <= set(self.names):
            return False
        keyed = {self.names[name] for name in anim.tracks}
        return len(anim.constraints) > MOST_CONSTRAINTS or all(
            self._takes(constraint, keyed) for constraint in anim.constraints
        )

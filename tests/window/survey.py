"""Reads an application's whole accessible tree at once.

pyatspi makes several calls for each node and waits for each, which takes seconds for our window.
Here one call fetches all that GTK has described before, and the rest is asked for a level at a
time.
"""

import ast
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import gi
from gi.repository import Gio, GLib

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi  # noqa: E402

ACCESSIBLE = "org.a11y.atspi.Accessible"
APPLICATION = "/org/a11y/atspi/accessible/root"
PROPERTIES = "org.freedesktop.DBus.Properties"
PATIENCE_MS = 60_000

# By default it gives up on an answer after 0.8 s, which a busy machine often needs.
Atspi.set_timeout(PATIENCE_MS, PATIENCE_MS)


class Facts(NamedTuple):
    name: str
    role: int
    n_children: int


class Entry:
    """A node as it was when surveyed."""

    def __init__(self, path, facts, parent=None, index=0, node=None):
        self.path, self.name, self._role = path, facts.name, facts.role
        self._parent, self._index, self._node = parent, index, node

    @property
    def role(self):
        if self._role < Atspi.Role.LAST_DEFINED:
            return Atspi.role_get_name(Atspi.Role(self._role))
        return self.node.getRoleName()

    @property
    def node(self):
        """The live node, for pyatspi. Raises GLib.Error if it has moved or gone since."""
        if self._node is None:
            node = self._parent.node.getChildAtIndex(self._index)
            if node is None or node.path != self.path:
                raise GLib.Error(f"{self.name!r} is no longer where it was")
            self._node = node
        return self._node


@cache
def _bus():
    launcher = "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus"
    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    (address,) = session.call_sync(*launcher, "GetAddress", None, None, 0, PATIENCE_MS)
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
    )


def _unpack(answer):
    """As text it is a Python literal, which is read several times faster than by unpack()."""
    value = answer.get_child_value(0)
    if value.get_type_string() == "v":
        value = value.get_variant()
    return ast.literal_eval(value.print_(False))


def _ask(owner, paths, interface, method, arguments=None):
    """Sends every call before it waits for any answer."""
    answers = {}

    def keep(_bus, answer, index):
        answers[index] = answer

    for index, path in enumerate(paths):
        given = arguments[index] if arguments else None
        _bus().call(owner, path, interface, method, given, None, 0, PATIENCE_MS, None, keep, index)
    while len(answers) < len(paths):
        GLib.MainContext.default().iteration(True)
    return [_unpack(_bus().call_finish(answers[index])) for index in range(len(paths))]


def _ask_facts(owner, paths):
    names, counts = (
        _ask(
            owner, paths, PROPERTIES, "Get", [GLib.Variant("(ss)", (ACCESSIBLE, key))] * len(paths)
        )
        for key in ("Name", "ChildCount")
    )
    roles = _ask(owner, paths, ACCESSIBLE, "GetRole")
    return zip(paths, map(Facts, names, roles, counts), strict=True)


def _ask_children(owner, places):
    indices = [GLib.Variant("(i)", (index,)) for _, index in places]
    found = _ask(owner, [path for path, _ in places], ACCESSIBLE, "GetChildAtIndex", indices)
    return zip(places, (path for _, path in found), strict=True)


class _Tree:
    def __init__(self, owner):
        self.owner, self.facts = owner, {}
        claims = defaultdict(list)
        (items,) = _ask(owner, ["/org/a11y/atspi/cache"], "org.a11y.atspi.Cache", "GetItems")
        for (_, path), _, (_, parent), index, n_children, _, name, role, _, states in items:
            self.facts[path] = Facts(name, role, n_children)
            if states[0] >> Atspi.StateType.VISIBLE & 1 and parent != APPLICATION:
                claims[parent, index].append(path)
        # A hidden widget or window may still claim the place of the next, and in a list that may be
        # a row which GTK has not described yet.
        lists = {path for path, facts in self.facts.items() if facts.role == Atspi.Role.LIST}
        self.children = {
            place: paths[0]
            for place, paths in claims.items()
            if len(paths) == 1 and place[0] not in lists
        }

    def find_children(self, paths):
        # GTK 4.8 crashes if it is asked by number for a window that has just closed.
        if paths == [APPLICATION]:
            (windows,) = _ask(self.owner, paths, ACCESSIBLE, "GetChildren")
            return [path for _, path in windows]
        places = [(path, index) for path in paths for index in range(self.facts[path].n_children)]
        unknown = [place for place in places if place not in self.children]
        self.children.update(_ask_children(self.owner, unknown))
        return [self.children[place] for place in places]

    def list_children(self, paths):
        found = self.find_children(paths)
        if unknown := [path for path in found if path not in self.facts]:
            self.facts.update(_ask_facts(self.owner, unknown))
        return found

    def descend(self, entry, depth):
        yield entry
        # Each window is completed in one go, but only once a search has come to it.
        level = [entry.path] if depth == 1 else []
        while level:
            level = self.list_children(level)
        for index, path in enumerate(self.list_children([entry.path])):
            yield from self.descend(Entry(path, self.facts[path], entry, index), depth + 1)


def entries(root):
    """Yields an Entry for the node and for everything under it, in reading order."""
    if root.app is None:
        raise GLib.Error("the application has gone")
    tree = _Tree(root.app.bus_name)
    tree.facts.update(_ask_facts(tree.owner, [root.path]))
    return tree.descend(Entry(root.path, tree.facts[root.path], node=root), 0)


def survey(root):
    return list(entries(root))

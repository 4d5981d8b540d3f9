import datetime as dt

from advisor.route import Call, Route
from advisor.routes.places import HouseholdPath
from pecule.services.household import members
from pecule.services.household.members import Members, Person


def get_members(call: Call) -> Members:
    return members.list_members(call.wiring, call.place(HouseholdPath).id)


def post_member(call: Call) -> Members:
    today = dt.datetime.now(dt.UTC).date()
    return members.invite(call.wiring, call.place(HouseholdPath).id, call.body(Person), today)


def post_member_removal(call: Call) -> Members:
    return members.remove_member(call.wiring, call.place(HouseholdPath).id, call.body(Person))


_MEMBERS = "/households/{id}/members"

ROUTES = [
    Route("GET", _MEMBERS, "Who may sign in to the app", get_members, Members, place=HouseholdPath),
    Route("POST", _MEMBERS, "Invite someone to the app", post_member, Members, Person, place=HouseholdPath),
    # The address goes in the body, since paths are logged.
    Route("POST", _MEMBERS + "/removal", "Remove a member", post_member_removal, Members, Person, place=HouseholdPath),
]

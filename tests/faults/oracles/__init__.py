"""The judges of each promise. They know the product only by what it stores, shows, logs and answers."""

from tests.faults.oracles.clocks import FairClocks
from tests.faults.oracles.delivery import NothingDropped, NothingLeftOver
from tests.faults.oracles.files import FilesArePinned
from tests.faults.oracles.groups import GroupsAreFair
from tests.faults.oracles.once import OnceOnly
from tests.faults.oracles.records import RecordsVerify
from tests.faults.oracles.results import GoldIsConserved, OneResult
from tests.faults.oracles.secrecy import PicksKept, SecretsKept
from tests.faults.oracles.sheets import RowsAreGivenOnce
from tests.faults.oracles.stakes import KeptValuesAddUp, StakesFallOnce
from tests.faults.oracles.tables import TablesAreKept
from tests.faults.oracles.text import TextStaysText

ORACLES = (
    OnceOnly,
    NothingLeftOver,
    OneResult,
    GoldIsConserved,
    StakesFallOnce,
    KeptValuesAddUp,
    FilesArePinned,
    RowsAreGivenOnce,
    GroupsAreFair,
    TablesAreKept,
    FairClocks,
    SecretsKept,
    PicksKept,
    RecordsVerify,
    TextStaysText,
    NothingDropped,
)

"""A spreadsheet's row is given once, to a player who claimed it."""

from tests.faults.ledger import Broken, Oracle


class RowsAreGivenOnce(Oracle):
    def committed(self, commit):
        given = [old for _, old, new in commit.of("sheet-row") if old and old["entry"] and new and not new["entry"]]
        made = [new for _, old, new in commit.of("fighter") if new and not old]
        for row in given:
            self.checked["spreadsheet rows given"] += 1
            owners = [one["owner"] for one in made if one["sheet"]["name"] == row["entry"]["fighter"]]
            if len(owners) != 1 or owners[0] not in row["claimants"]:
                raise Broken(f"row {row['id']} was claimed by {row['claimants']}, and went to {owners}")
        for _, old, new in commit.of("sheet-row"):
            if old and new and new["entry"] and not old["entry"]:
                raise Broken(f"row {old['id']} was given, and can be claimed again")

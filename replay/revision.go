package replay

// The kit's results change between revisions, and a build holds only its own. A re-run of a file
// from another revision may therefore differ without anyone having been wrong.

import (
	"fmt"

	"github.com/lockstep/lockstep"
)

func (f *File) otherKit() bool { return f.info.KitRevision != lockstep.KitRevision }

// kitClause is what every answer about a file of another revision says.
func (f *File) kitClause() string {
	return fmt.Sprintf("recorded under kit revision %d, and this build has revision %d", f.info.KitRevision, lockstep.KitRevision)
}

// explainByKit adds the revision to the error of a re-run, if it differs.
func (f *File) explainByKit(err error) error {
	if err == nil || !f.otherKit() {
		return err
	}
	return fmt.Errorf("the file was %s: %w", f.kitClause(), err)
}

// blameKit sets the verdict on a re-run that does not reproduce a file of another revision.
func (d *AnyDivergence) blameKit(f *File) {
	d.OtherKit, d.Agrees = true, [2]bool{}
	d.Verdict = "The file was " + f.kitClause() + ", whose results differ. The re-run is no sign of a desync; only a build of that revision can check the file."
}

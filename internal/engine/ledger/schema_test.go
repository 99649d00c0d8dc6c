package ledger

import (
	"os"
	"strings"
	"testing"
)

func TestTheManualGivesTheStoredSchemas(t *testing.T) {
	page, err := os.ReadFile("../../../docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	squeeze := func(text []byte) string { return strings.Join(strings.Fields(string(text)), "") }
	for _, schema := range [][]byte{setupFormat.plan.Schema(), ledgerFormat.plan.Schema()} {
		if !strings.Contains(squeeze(page), squeeze(schema)) {
			t.Errorf("docs/formats.md lacks\n%s", schema)
		}
	}
}

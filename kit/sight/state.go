package sight

import (
	"errors"
	"slices"
)

// StateForm implements [state.Former].
func (f *Fog) StateForm() (form any, version int) { return &f.form, 1 }

// StateRestored implements [state.Former].
func (f *Fog) StateRestored() {
	f.cache.viewersCurrent, f.cache.terrainCurrent = false, false
	for i := range f.cache.teams {
		f.cache.teams[i].first, f.cache.teams[i].last = 0, len(f.cache.teams[i].visible)
	}
}

// StateLoaded implements [state.Former].
func (f *Fog) StateLoaded() error {
	form, terrain := &f.form, *f.form.Terrain.Read()
	if form.Width != 0 || form.Height != 0 || len(form.Teams) != 0 {
		if err := checkSize(form.Width, form.Height, len(form.Teams)); err != nil {
			return err
		}
	}
	if len(terrain) != form.Width*form.Height || len(terrain) > 0 && slices.Max(terrain) > flyingEye {
		return errors.New("sight: the terrain is damaged")
	}
	for i := range form.Teams {
		if !form.Teams[i].sound(form.words()) {
			return errors.New("sight: what a team has seen is damaged")
		}
	}
	list := form.Viewers.Read()
	if len(list.IDs) != len(list.Viewers) || len(list.IDs) > MaxViewers {
		return errors.New("sight: the viewers do not match their ids")
	}
	for i, viewer := range list.Viewers {
		if i > 0 && list.IDs[i] <= list.IDs[i-1] {
			return errors.New("sight: the viewers are out of order")
		}
		if err := viewer.check(len(form.Teams)); err != nil {
			return err
		}
	}
	f.StateRestored()
	return nil
}

func (t *teamForm) sound(words int) bool {
	visible, explored := *t.Visible.Read(), *t.Explored.Read()
	if len(visible) != words || len(explored) != words {
		return false
	}
	for word := range words {
		if visible[word]&^explored[word] != 0 {
			return false
		}
	}
	return true
}

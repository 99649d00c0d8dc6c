// Command apilist prints the exported API of the module in the working folder, one promise to a line.
//
// Many public names are aliases of internal types. golang.org/x/exp/apidiff does not look inside those,
// so it would miss a removed field. This lists them under their public names.
package main

import (
	"cmp"
	"fmt"
	"go/types"
	"log"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

const library = "github.com/lockstep/lockstep"

var (
	unpromised    = regexp.MustCompile(`/(internal|examples|cmd)(/|$)`)
	qualifiedName = regexp.MustCompile(`[\w./-]+\.\w+`)
)

func main() {
	log.SetFlags(0)
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "./...")
	if err != nil {
		log.Fatal(err)
	}
	if packages.PrintErrors(loaded) > 0 {
		log.Fatal("the library does not build")
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	var lines []string
	origins := map[string]string{}     // of each alias, the type that it stands for
	publicNames := map[string]string{} // of each internal type, its first public alias
	for _, p := range loaded {
		public := p.Name != "main" && !unpromised.MatchString(p.PkgPath)
		for _, name := range p.Types.Scope().Names() {
			object := p.Types.Scope().Lookup(name)
			origin := originOf(object)
			origins[fullName(object)] = origin
			if !public || !object.Exported() {
				continue
			}
			lines = append(lines, describe(object)...)
			if unpromised.MatchString(origin) && publicNames[origin] == "" {
				publicNames[origin] = fullName(object)
			}
		}
	}
	for i, line := range lines {
		lines[i] = qualifiedName.ReplaceAllStringFunc(line, func(name string) string {
			name = cmp.Or(publicNames[cmp.Or(origins[name], name)], name)
			return strings.TrimPrefix(strings.Replace(name, library+".", "lockstep.", 1), library+"/")
		})
	}
	slices.Sort(lines)
	fmt.Println(strings.Join(slices.Compact(lines), "\n"))
}

func fullName(object types.Object) string { return object.Pkg().Path() + "." + object.Name() }

// originOf returns the name of the type that an alias stands for, and "" for any other object.
func originOf(object types.Object) string {
	name, isType := object.(*types.TypeName)
	named, isNamed := types.Unalias(object.Type()).(*types.Named)
	if !isType || !name.IsAlias() || !isNamed || named.Obj().Pkg() == nil {
		return ""
	}
	return fullName(named.Obj())
}

func describe(object types.Object) []string {
	name := fullName(object)
	if _, isType := object.(*types.TypeName); !isType {
		return []string{name + " " + spell(object.Type())}
	}
	t := object.Type()
	var lines []string
	switch inside := t.Underlying().(type) {
	case *types.Struct:
		lines = append(describeFields(name+".", inside), name+" is a struct")
	case *types.Interface:
		lines = append(lines, fmt.Sprintf("%s is an interface of %d methods", name, inside.NumMethods()))
	default:
		lines = append(lines, name+" is "+spell(inside))
	}
	if types.Comparable(t) {
		lines = append(lines, name+" is comparable")
	}
	for prefix, receiver := range map[string]types.Type{name + ".": t, "(*" + name + ").": types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, prefix+method.Obj().Name()+" "+spell(method.Type()))
			}
		}
	}
	return lines
}

// describeFields marks those of an embedded struct, which a literal cannot name.
func describeFields(prefix string, s *types.Struct) (lines []string) {
	for field := range s.Fields() {
		if field.Exported() {
			lines = append(lines, prefix+field.Name()+" "+spell(field.Type()))
		}
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			lines = append(lines, describeFields(prefix+"(embedded)", inner)...)
		}
	}
	return lines
}

// spell writes a type without the names of a function's parameters, which are no promise.
func spell(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return t.String()
	}
	list := func(tuple *types.Tuple) string {
		var words []string
		for v := range tuple.Variables() {
			words = append(words, spell(v.Type()))
		}
		return "(" + strings.Join(words, ", ") + ")"
	}
	var generic strings.Builder
	for parameter := range signature.TypeParams().TypeParams() {
		fmt.Fprintf(&generic, "[%s %s]", parameter, parameter.Constraint())
	}
	text := "func" + generic.String() + list(signature.Params()) + " " + list(signature.Results())
	if signature.Variadic() {
		text += " variadic"
	}
	return text
}

package host

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/skillvet/skillvet/internal/parse/data"
	"github.com/skillvet/skillvet/internal/text/msg"
)

// Node is what one host asks of one value, and what it does when the value falls short.
// A schema is a tree of them, written in a profile's facts. facts.go has the notation.
type Node struct {
	Key    string
	Status Status
	Native string // for a foreign key: the one that does its job here
	Role   Role
	Area   Area
	Source Source

	// Fault is the effect of any fault here for which no field below gives another.
	Fault Effect

	Type     data.Kind // 0 if any will do
	Whole    bool      // a number must be whole
	Least    *int      // and no less than this
	Most     *int      // and no more than this
	Positive bool
	Distinct bool // no string may appear twice in a list
	OnlyOff  bool // a switch may be false, and not true

	DistinctBy string // a key whose text no two maps of a list may share

	Required       bool
	Missing, Empty Effect
	// NeedsOneOf lists keys of which a map must have one.
	NeedsOneOf []string

	Values   []string // the strings allowed, if they are few
	Skipped  []string // other strings that the host knows, and passes over with the entry that has them
	AnyCase  bool
	Pattern  func() *regexp.Regexp // or else their form
	Form     string                // the pattern, for people
	Default  string                // what the host takes if the key is absent
	BadValue Effect

	BadRegex     Effect // set if the string is a regular expression
	NoLookaround bool
	IsJavaScript bool // so it has no flags such as (?i)

	Max         int
	Unit        Unit
	CountedWith string // a sibling whose text counts towards Max too
	TooLong     Effect

	Fields   []*Node
	Others   *Node // for each other member of a map
	Items    *Node
	Variants []*Variant

	Traits

	line *string // tells the line of facts that the node comes from
}

// Traits are the facts that only some roles have.
type Traits struct {
	OnlyOwnFolders bool // of a root: the host reads these fields only in its own folders
	LooseYAML      bool // of a root: the host's parser is not strict, and quotes may change a value
	// NeedsFrontmatter is set for a root if the host attaches no file that has none.
	NeedsFrontmatter bool

	Successor string   // of a retired key that still works: the one that does its job now
	Merges    []string // of a switch: the siblings that it adds to a plugin's own manifest

	// IsOpen is set for unknown keys where the list of known ones may be out of date. Only a key that was
	// plainly meant as another counts then. With Complains, so does one that another host has.
	IsOpen, Complains bool

	Grants         bool     // any value lets an agent do more, or starts something
	Restricts      bool     // of a foreign key: it is meant to restrict the agent
	PrefersList    bool     // of tools: a string works, but the documented form is a list
	Unattended     string   // of a mode: the value with which nobody is asked
	Asking         string   // of a mode: a value with which somebody is
	Milliseconds   bool     // of a timeout
	Matches        Matching // of an event
	Names          Kind     // of a path: what the host takes the files there for
	ReplacesFolder bool     // of a part: with it, the host does not look in the folder of the same name
	Triggers       []string // of an event: all that its matcher is compared with
	InAnyFolder    bool     // of a path: it is a name that counts in any folder

	OneGlob bool   // of a scope: a comma in a string separates nothing
	On      string // of a switch that is a word: the one that makes instructions apply to all
}

// Status says whether a host reads a key.
type Status uint8

// The statuses.
const (
	Read    Status = iota
	Unknown        // the host has no such key, and minds
	Foreign        // it belongs to another host or kind of file
	Ignored        // the host knows it, and refuses or ignores it here
)

// Matching says what the matcher of an event's hooks is compared with.
type Matching string

// The matchings that checks know of.
const (
	MatchesTools   Matching = "tools"
	MatchesNothing Matching = "nothing" // the matcher is ignored
)

// Area is the part of a file that a node belongs to. Each has one check that reports its faults.
type Area string

// The areas.
const (
	FieldArea      Area = "field"
	HookArea       Area = "hook"
	ServerArea     Area = "server"
	PermissionArea Area = "permission"
	ManifestArea   Area = "manifest"
)

var areas = []Area{FieldArea, HookArea, ServerArea, PermissionArea, ManifestArea}

// Role is what a value means, whichever host's key it stands under.
type Role string

// The roles.
const (
	ToolList       Role = "tools"
	DeniedToolList Role = "denied-tools"
	Model          Role = "model"
	Mode           Role = "mode"
	Scope          Role = "scope"  // the files that instructions apply to
	Always         Role = "always" // a switch that makes them apply to all
	SkillName      Role = "skill-name"
	AgentName      Role = "agent-name"

	Events      Role = "events" // a map of them
	Event       Role = "event"
	Handlers    Role = "handlers" // the list inside one entry of an event
	Handler     Role = "handler"
	HandlerType Role = "handler-type"
	Matcher     Role = "matcher"
	Condition   Role = "condition"
	Timeout     Role = "timeout"

	Setup   Role = "setup"    // a shell's text that the host runs in the project's folder
	FileURI Role = "file-uri" // text, or file:// and a path from the file's own folder
	Asset   Role = "asset"    // a path from the skill's folder
	Colour  Role = "colour"

	Server     Role = "server"
	ServerType Role = "server-type"
	AllowRules Role = "allow-rules"
	LimitRules Role = "limit-rules"

	Identifier   Role = "identifier" // the name of a plugin or a marketplace
	Person       Role = "person"
	Part         Role = "part"        // the path of a plugin's files
	AgentPart    Role = "agent-part"  // a Part that must be a file
	LoosePath    Role = "path"        // a path that needs no ./
	ExtraFiles   Role = "extra-files" // paths or patterns that need not match
	Catalogue    Role = "catalogue"   // a marketplace's list of plugins
	PluginSource Role = "plugin-source"
	SourceRoot   Role = "source-root" // the folder that a marketplace's sources are counted from
	Merging      Role = "merging"     // a switch that lets an entry add to its plugin's manifest
)

var roles = []Role{
	ToolList, DeniedToolList, Model, Mode, Scope, Always, SkillName, AgentName, Events, Event, Handlers, Handler,
	HandlerType,
	Matcher, Condition, Timeout, Server, ServerType, AllowRules, LimitRules, Identifier, Person, Part, AgentPart,
	LoosePath, ExtraFiles, Catalogue, PluginSource, SourceRoot, Merging, Setup, FileURI, Asset, Colour,
}

// Variant is more that a host asks of a map when its members meet some tests.
type Variant struct {
	Tests []Test
	*Node
}

// Test is a condition on one member of a map.
type Test struct {
	Key    string
	Absent bool
	Values []string // if set, the member must be one of them
}

// appliesTo is false for a map whose tested member is itself refused: nothing that it could add would help.
func (v *Variant) appliesTo(value *data.Value, parent *Node) bool {
	return !slices.ContainsFunc(v.Tests, func(t Test) bool {
		member, node := value.Get(t.Key), parent.Field(t.Key)
		isRefused := t.Values != nil && node != nil && !node.Allows(member.Str())
		return isRefused || !t.holds(member)
	})
}

func (t Test) holds(member *data.Value) bool {
	if member == nil || t.Absent {
		return t.Absent == (member == nil)
	}
	return t.Values == nil || slices.Contains(t.Values, member.Text)
}

// Field returns the node of the given key, or nil. It does not look at variants.
func (n *Node) Field(key string) *Node {
	for _, field := range n.Fields {
		if field.Key == key {
			return field
		}
	}
	return nil
}

// Reads reports whether the host reads key in a map of this node.
func (n *Node) Reads(key string) bool {
	field := n.Field(key)
	return field != nil && field.Status == Read
}

// Keys returns the keys that the host reads in a map of this node.
func (n *Node) Keys() []string {
	var keys []string
	for _, field := range n.Fields {
		if field.Status == Read {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

// Lacking returns the required keys that value does not have.
func (n *Node) Lacking(value *data.Value) []string {
	var keys []string
	for _, field := range n.Fields {
		given := value.Get(field.Key)
		if isAbsent := given == nil || given.Is(data.Null); isAbsent && field.Required {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

// Allowed describes the values that the host takes.
func (n *Node) Allowed() msg.Text {
	switch {
	case n.Values != nil || n.Form != "":
		return msg.Raw(cmp.Or(n.Form, strings.Join(n.Values, ", ")))
	case n.OnlyOff:
		return msg.Raw("false, {…}")
	case n.Most != nil && n.Least != nil && *n.Least < *n.Most:
		return msg.F("a number from %d to %d", *n.Least, *n.Most)
	case n.Most != nil:
		return msg.Raw(strconv.Itoa(*n.Most))
	case n.Positive:
		return msg.F("a number above 0")
	case n.Least != nil && n.Whole:
		return msg.F("a whole number from %d up", *n.Least)
	case n.Least != nil:
		return msg.F("a number from %d up", *n.Least)
	default:
		return msg.F("a whole number")
	}
}

// Noun describes the types that the host takes.
func (n *Node) Noun() msg.Text {
	const scalar = data.String | data.Number | data.Bool
	kinds := n.Type &^ data.Null
	switch {
	case kinds == scalar && slices.Contains(n.Values, "true"):
		return data.Bool.Noun()
	case kinds == scalar || kinds == data.String|data.List:
		return kinds.Noun()
	}
	var all msg.Text
	for kind := data.String; kind <= data.Map; kind <<= 1 {
		if kinds&kind != 0 && all.IsZero() {
			all = kind.Noun()
		} else if kinds&kind != 0 {
			all = msg.F("%s or %s", all, kind.Noun())
		}
	}
	return all
}

// WithRole returns the first field that has the role, or nil. n may be nil.
func (n *Node) WithRole(role Role) *Node {
	if n == nil {
		return nil
	}
	if i := slices.IndexFunc(n.Fields, func(field *Node) bool { return field.Role == role }); i >= 0 {
		return n.Fields[i]
	}
	return nil
}

// For returns the node as it holds for one map: with the variants that apply to it worked in.
func (n *Node) For(value *data.Value) *Node {
	whole := n
	for _, variant := range n.Variants {
		if variant.appliesTo(value, n) {
			whole = whole.with(variant.For(value))
		}
	}
	return whole
}

// joinedNodes has each pair that has been joined. The facts allow few, and every file asks for the same ones.
var joinedNodes sync.Map // from [2]*Node to *Node

// with returns the node with what a variant adds.
func (n *Node) with(more *Node) *Node {
	if known, ok := joinedNodes.Load([2]*Node{n, more}); ok {
		return known.(*Node)
	}
	joined := *n
	joined.Fields = slices.Clone(n.Fields)
	for _, field := range more.Fields {
		joined.setField(field)
	}
	joined.Others, joined.Role = cmp.Or(more.Others, n.Others), cmp.Or(more.Role, n.Role)
	if more.NeedsOneOf != nil {
		joined.NeedsOneOf, joined.Missing = more.NeedsOneOf, more.Missing
	}
	known, _ := joinedNodes.LoadOrStore([2]*Node{n, more}, &joined)
	return known.(*Node)
}

// setField adds a field, or replaces the one with its key.
func (n *Node) setField(field *Node) {
	if i := slices.IndexFunc(n.Fields, func(other *Node) bool { return other.Key == field.Key }); i >= 0 {
		n.Fields[i] = field
	} else {
		n.Fields = append(n.Fields, field)
	}
}

// Unit is what a host counts to measure a text.
type Unit uint8

// The units.
const (
	Characters Unit = iota
	UTF16Units
)

// Length measures text.
func (u Unit) Length(text string) int {
	if u == Characters {
		return utf8.RuneCountInString(text)
	}
	length := 0
	for _, r := range text {
		length += utf16.RuneLen(r)
	}
	return length
}

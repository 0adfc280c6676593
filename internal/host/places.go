package host

// Place says what the files at some path are, and who reads them.
type Place struct {
	Kind     Kind
	Hosts    Set // every host that reads the path
	Home     Set // the hosts that own it
	Dialect  Set // the host whose own format the file is in, if that is known
	AlwaysOn bool
	Proof    Proof

	Misplaced Misplacement
	Unread    Set // the hosts that pass over the file because it is misplaced
}

// IsCertain reports whether the path alone makes a file an agent file.
func (p Place) IsCertain() bool { return p.Kind != 0 && p.Proof == NoProof }

// Proof is what the content must show before a file counts.
type Proof uint8

// The proofs.
const (
	NoProof       Proof = iota
	IfDescribed         // frontmatter with a description
	IfFrontmatter       // any frontmatter
	IfAgent             // frontmatter with name, description, and tools or model
	IfTools             // a tool definition
)

// Misplacement is a reason for hosts to pass over a file.
type Misplacement uint8

// The misplacements.
const (
	WellPlaced Misplacement = iota
	WrongCase
	Loose
	TooDeep
	WrongEnding
)

// Row gives the place of the paths that match a pattern.
type Row struct {
	Pattern string
	Place
	Source Source
}

func owned(kind Kind, home, others Set) Place {
	return Place{Kind: kind, Hosts: home | others, Home: home, Dialect: home & -home}
}

func shared(kind Kind, hosts Set) Place { return Place{Kind: kind, Hosts: hosts, Home: hosts} }

func (p Place) alwaysOn() Place {
	p.AlwaysOn = true
	return p
}

func (p Place) given(proof Proof) Place {
	p.Proof = proof
	return p
}

func (p Place) unread(why Misplacement, hosts Set) Place {
	p.Misplaced, p.Unread = why, hosts
	p.Hosts &^= hosts
	return p
}

const (
	github       = Copilot | VSCode
	claudeSkills = Copilot | VSCode | OpenCode | Cursor
	agentsSkills = Codex | Copilot | Gemini | OpenCode | Cursor
)

// InFolders are the paths in the hosts' own folders, at any depth of a project. The first match counts.
var InFolders = []Row{
	{".claude/skills/*/SKILL.md", owned(Skill, Claude, claudeSkills), RanAll},
	{".claude/skills/SKILL.md", owned(Skill, Claude, 0).unread(Loose, Claude), RanClaude},
	{".claude/skills/**/SKILL.md", owned(Skill, Claude, claudeSkills&^VSCode).unread(TooDeep, Claude), RanAll},
	{".claude/skills/*.md", owned(Skill, Claude, 0).unread(Loose, Claude).given(IfDescribed), RanClaude},
	{".claude/agents/**/*.md", owned(Agent, Claude, Copilot|VSCode|Cursor), RanAll},
	{".claude/commands/**/*.md", owned(Command, Claude, 0), RanClaude},
	{".claude/rules/**/*.md", owned(Instructions, Claude, Copilot), RanAll},
	{".claude/rules/**/*.mdc", owned(Instructions, Claude, 0).unread(WrongEnding, Claude), RanClaude},
	{".claude/CLAUDE.md", owned(Instructions, Claude, 0).alwaysOn(), ClaudeDocs},
	{".claude/AGENTS.md", owned(Instructions, Claude, 0).alwaysOn(), RanClaude},
	{".claude/settings{,.local}.json", owned(Settings, Claude, 0), RanClaude},
	{".claude-plugin/plugin.json", owned(Plugin, Claude, 0), RanClaude},
	{".claude-plugin/marketplace.json", owned(Marketplace, Claude, 0), RanClaude},

	{".agents/skills/{,*/}SKILL.md", shared(Skill, agentsSkills), RanAll},
	{".agents/skills/**/SKILL.md", shared(Skill, agentsSkills).unread(TooDeep, Gemini), RanAll},
	{".agents/skills/*.md", shared(Skill, Gemini|OpenCode).unread(Loose, Gemini|OpenCode).given(IfDescribed), GeminiSource},

	{".github/skills/*/SKILL.md", owned(Skill, github, 0), RanCopilot},
	{".github/skills/**/SKILL.md", owned(Skill, Copilot, 0), RanCopilot},
	{".github/agents/*.md", owned(Agent, github, 0), RanCopilot},
	{".github/agents/**/*.md", owned(Agent, Copilot, 0), RanCopilot},
	{".github/prompts/**/*.prompt.md", owned(Prompt, VSCode, 0), VSCodeSource},
	{".github/instructions/**/*.instructions.md", owned(Instructions, github, 0), RanCopilot},
	{".github/instructions/*.md", owned(Instructions, github, 0).unread(WrongEnding, github).given(IfFrontmatter), RanCopilot},
	{".github/copilot-instructions.md", owned(Instructions, github, 0).alwaysOn(), RanCopilot},
	{".github/hooks/*.json", owned(Hooks, github, 0), RanCopilot},
	{".vscode/mcp.json", owned(MCP, VSCode, 0), Convention},

	{".codex/skills/**/SKILL.md", owned(Skill, Codex, Cursor), RanCodex},
	{".codex/agents/*.toml", owned(Agent, Codex, 0), RanCodex},
	{".codex/agents/*.md", owned(Agent, Cursor, 0), CursorDocs},
	{".codex/hooks.json", owned(Hooks, Codex, 0), RanCodex},

	{".gemini/skills/{,*/}SKILL.md", owned(Skill, Gemini, 0), RanGemini},
	{".gemini/skills/**/SKILL.md", owned(Skill, Gemini, 0).unread(TooDeep, Gemini), RanGemini},
	{".gemini/skills/*.md", owned(Skill, Gemini, 0).unread(Loose, Gemini).given(IfDescribed), GeminiSource},
	{".gemini/agents/**/_*.md", Place{}, GeminiSource},
	{".gemini/agents/*.md", owned(Agent, Gemini, 0), RanGemini},
	{".gemini/agents/**/*.md", owned(Agent, Gemini, 0).unread(TooDeep, Gemini).given(IfDescribed), GeminiSource},
	{".gemini/commands/**/*.toml", owned(Command, Gemini, 0), GeminiSource},
	{".gemini/settings.json", owned(Settings, Gemini, 0), GeminiSource},

	{".opencode/skill{,s}/**/SKILL.md", owned(Skill, OpenCode, 0), RanOpenCode},
	{".opencode/skill{,s}/*.md", owned(Skill, OpenCode, 0).unread(Loose, OpenCode).given(IfDescribed), RanOpenCode},
	{".opencode/agent{,s}/**/*.md", owned(Agent, OpenCode, 0), RanOpenCode},
	{".opencode/command{,s}/**/*.md", owned(Command, OpenCode, 0), RanOpenCode},

	{".cursor/skills/**/SKILL.md", owned(Skill, Cursor, 0), CursorDocs},
	{".cursor/agents/*.md", owned(Agent, Cursor, 0), CursorDocs},
	{".cursor/rules/**/*.mdc", owned(Instructions, Cursor, 0), CursorDocs},
	{".cursor/rules/**/*.md", owned(Instructions, Cursor, 0).unread(WrongEnding, Cursor).given(IfFrontmatter), CursorDocs},
	{".cursor/hooks.json", owned(Hooks, Cursor, 0), CursorDocs},
	{".cursor/mcp.json", owned(MCP, Cursor, 0), Convention},
}

// InPlugins are the paths below the root of a Claude Code plugin.
var InPlugins = []Row{
	{"{,skills/**/}SKILL.md", owned(Skill, Claude, All), ClaudeDocs},
	{"agents/**/*.md", owned(Agent, Claude, 0), ClaudeDocs},
	{"commands/**/*.md", owned(Command, Claude, 0), ClaudeDocs},
	{"hooks/hooks.json", owned(Hooks, Claude, 0), ClaudeDocs},
	{".mcp.json", owned(MCP, Claude, 0), ClaudeDocs},
}

// Anywhere are the file names that count in any folder. A leading * stands for any beginning.
var Anywhere = []Row{
	{"SKILL.md", shared(Skill, All), SkillsSpec},
	{"CLAUDE.md", owned(Instructions, Claude, Copilot).alwaysOn(), RanAll},
	{"CLAUDE.local.md", owned(Instructions, Claude, 0).alwaysOn(), ClaudeDocs},
	{"AGENTS.md", shared(Instructions, All&^Gemini).alwaysOn(), RanAll},
	{"AGENTS.override.md", owned(Instructions, Codex, 0).alwaysOn(), RanCodex},
	{"GEMINI.md", owned(Instructions, Gemini, Copilot).alwaysOn(), RanAll},
	{"*.agent.md", owned(Agent, github, 0), Convention},
	{"*.chatmode.md", owned(Agent, VSCode, 0), VSCodeSource},
	{"*.prompt.md", owned(Prompt, VSCode, 0), Convention},
	{"*.instructions.md", owned(Instructions, github, 0), Convention},
	{"*.mdc", owned(Instructions, Cursor, 0), Convention},
	{".mcp.json", owned(MCP, Claude, 0), ClaudeDocs},
	{"opencode.json", owned(Settings, OpenCode, 0), RanOpenCode},
	{"opencode.jsonc", owned(Settings, OpenCode, 0), RanOpenCode},
	{"gemini-extension.json", owned(Plugin, Gemini, 0), GeminiSource},
}

// ByKind returns the place of a file whose path tells nothing but its kind.
func ByKind(kind Kind) Place {
	switch kind {
	case Agent:
		return Place{Kind: kind, Hosts: Claude | Copilot, Home: Claude}
	case Prompt:
		return shared(kind, VSCode)
	case Command:
		return shared(kind, Claude)
	case Settings, Hooks, MCP, Plugin, Marketplace:
		return owned(kind, Claude, 0)
	default:
		return shared(kind, All)
	}
}

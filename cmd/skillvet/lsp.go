package main

import (
	"github.com/spf13/cobra"
)

func (a *app) lspCommand() *cobra.Command { return &cobra.Command{Use: "lsp"} }

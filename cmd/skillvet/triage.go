package main

import (
	"github.com/spf13/cobra"
)

func (a *app) triageCommand() *cobra.Command { return &cobra.Command{Use: "triage"} }

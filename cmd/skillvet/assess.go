package main

import (
	"github.com/spf13/cobra"
)

func (a *app) assessCommand() *cobra.Command { return &cobra.Command{Use: "assess"} }

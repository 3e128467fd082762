package provider

import (
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"ttl":  schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{normal{duration}}},
			"cidr": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{normal{prefix}}},
			"url":  schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{normal{address}}},
		},
	}
}

type normal struct{ of func(string) (string, error) }

func (normal) Description(context.Context) string         { return "" }
func (normal) MarkdownDescription(context.Context) string { return "" }

func (m normal) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	text, err := m.of(req.PlanValue.ValueString())
	if err != nil {
		resp.Diagnostics.AddAttributeError(req.Path, "Unreadable", err.Error())
	} else if text == req.StateValue.ValueString() {
		resp.PlanValue = req.StateValue
	}
}

func duration(text string) (string, error) {
	d, err := time.ParseDuration(text)
	return d.String(), err
}

func prefix(text string) (string, error) {
	p, err := netip.ParsePrefix(text)
	return p.Masked().String(), err
}

func address(text string) (string, error) {
	u, err := url.Parse(text)
	if err != nil {
		return "", fmt.Errorf("bad address: %w", err)
	}
	u.Path, u.RawQuery = strings.TrimRight(u.Path, "/"), u.Query().Encode()
	return u.String(), nil
}

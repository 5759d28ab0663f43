#include "scene.glsl"
#include "surface.glsl"

layout(triangles, fractional_odd_spacing) in;
layout(location = 0) in SURFACE controls[];
layout(location = 0) out SURFACE surface;
layout(set = 1, binding = 2) uniform sampler2D heights;

#define BLEND(field) (gl_TessCoord.x * controls[0].field + gl_TessCoord.y * controls[1].field + gl_TessCoord.z * controls[2].field)

void main() {
    surface.uv = BLEND(uv);
    surface.normal = normalize(BLEND(normal));
    surface.position = BLEND(position) + surface.normal * textureLod(heights, surface.uv, 0).r;
    surface.tangent = vec4(cross(surface.normal, vec3(0, 1, 0)), 1);
    surface.color = draw.tint;
    surface.instance = gl_PrimitiveID;
    gl_Position = scene.viewProjection * vec4(surface.position, 1);
}

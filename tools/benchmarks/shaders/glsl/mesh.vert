#include "scene.glsl"
#include "surface.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec4 weights;
layout(location = 5) in uvec4 joints;
layout(location = 0) out SURFACE surface;
layout(set = 1, binding = 0) readonly buffer Matrices { mat4 matrices[]; };
layout(set = 1, binding = 1) readonly buffer Morphs { vec4 morphs[]; };
layout(set = 1, binding = 2) uniform sampler2D heights;

void main() {
    vec3 local = position;
    mat4 model = draw.model;
#ifdef MORPHED
    for (uint target = 0; target < draw.material; target++) {
        local += morphs[target].w * morphs[gl_VertexIndex * draw.material + target].xyz;
    }
#endif
#ifdef INSTANCED
    model = matrices[gl_InstanceIndex];
#endif
#ifdef SKINNED
    model *= weights.x * matrices[joints.x] + weights.y * matrices[joints.y] + weights.z * matrices[joints.z] + weights.w * matrices[joints.w];
#endif
#ifdef DISPLACED
    local += normal * textureLod(heights, uv, 0).r * draw.factors.x;
#endif
#ifdef SWAYING
    local.xz += weights.x * vec2(sin(scene.eye.w + local.y), noise(local.xz + scene.eye.w));
#endif
    vec4 world = model * vec4(local, 1);
    surface.position = world.xyz;
    surface.normal = normalize(transpose(inverse(mat3(model))) * normal);
    surface.tangent = vec4(mat3(model) * tangent.xyz, tangent.w);
    surface.uv = uv;
    surface.color = draw.tint * weights;
    surface.instance = gl_InstanceIndex;
    gl_Position = scene.viewProjection * world;
#ifdef CLIPPED
    gl_ClipDistance[0] = dot(world, scene.fog);
#endif
}

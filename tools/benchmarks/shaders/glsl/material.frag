#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_quad : require
#include "scene.glsl"
#include "surface.glsl"

layout(location = 0) in SURFACE surface;
layout(location = 0) out vec4 color;
#ifdef DEFERRED
layout(location = 1) out vec4 packedNormal;
layout(location = 2) out uvec4 identity;
#endif
layout(set = 2, binding = 0) uniform sampler2D maps[16];
layout(set = 2, binding = 1) uniform sampler2DArrayShadow shadows;
layout(set = 2, binding = 2) uniform samplerCube sky;
layout(set = 2, binding = 3) readonly buffer Clusters { uint clusters[]; };
layout(set = 2, binding = 4) buffer Fragments { uint fragmentCount; uvec4 fragments[]; };
layout(set = 2, binding = 5, r32ui) uniform uimage2D heads;

#ifdef BINDLESS
#define MAP(number) maps[nonuniformEXT((surface.instance + number) % 16)]
#else
#define MAP(number) maps[number]
#endif

vec2 belowSurface(vec2 uv, vec3 view) {
    vec2 stride = view.xy / view.z * draw.factors.x / 16.0, across = dFdx(uv), down = dFdy(uv);
    for (float depth = 0.0; depth < 1.0 && depth < textureGrad(MAP(3), uv, across, down).r; depth += 1.0 / 16.0) {
        uv -= stride;
    }
    return uv;
}

float sunlight() {
    int cascade = int(dot(vec4(greaterThan(vec4(gl_FragCoord.z), scene.splits)), vec4(1, 1, 1, 0)));
    vec4 place = scene.shadowProjections[cascade] * vec4(surface.position, 1);
    float sum = 0.0;
    for (int tap = 0; tap < 9; tap++) {
        sum += texture(shadows, vec4(place.xy / place.w + vec2(tap % 3 - 1, tap / 3 - 1) * scene.screen.zw, cascade, place.z / place.w));
    }
    return sum / 9.0;
}

void main() {
    vec3 normal = normalize(gl_FrontFacing ? surface.normal : -surface.normal), view = normalize(scene.eye.xyz - surface.position);
    mat3 frame = mat3(surface.tangent.xyz, cross(normal, surface.tangent.xyz) * surface.tangent.w, normal);
    vec2 uv = surface.uv;
#ifdef PARALLAX
    uv = belowSurface(uv, view * frame);
    if (any(lessThan(uv, vec2(0))) || any(greaterThan(uv, vec2(1)))) {
        demote;
    }
#endif
    vec4 albedo = texture(MAP(0), uv) * surface.color;
#ifdef DISSOLVING
    if (draw.material > 0 && surface.position.y > draw.factors.y) {
        albedo.rgb += textureLod(MAP(5), uv * 4.0, 1.0).rgb;
        if (noise(gl_FragCoord.xy / 8.0) < albedo.a) {
            demote;
        }
    }
#endif
#ifdef FACETED
    normal = normalize(cross(dFdx(surface.position), dFdyFine(surface.position)));
    albedo.rgb *= smoothstep(0.0, 1.5, min(abs(fract(uv.x) - 0.5) / fwidth(uv.x), subgroupQuadSwapDiagonal(albedo.a)));
#endif
#ifdef BUMPY
    normal = normalize(frame * (texture(MAP(1), uv, -0.5).xyz * 2.0 - 1.0));
#endif
#ifdef TRIPLANAR
    vec3 share = pow(abs(normal), vec3(4));
    albedo = (share.x * texture(MAP(6), surface.position.yz) + share.y * texture(MAP(7), surface.position.xz)
        + share.z * texture(MAP(8), surface.position.xy)) / (share.x + share.y + share.z);
#endif
    vec2 finish = texture(MAP(2), uv).bg;
    vec3 sum = albedo.rgb * 0.03;
#ifdef LIGHTS
    for (int light = 0; light < scene.lightCount; light++) {
        sum += lit(scene.lights[light], surface.position, normal, albedo.rgb, finish.x, finish.y);
    }
#endif
#ifdef CLUSTERED
    uvec3 cell = uvec3(gl_FragCoord.xy / 64.0, log2(1.0 / gl_FragCoord.w));
    for (uint left = subgroupOr(clusters[(cell.z * 32 + cell.y) * 32 + cell.x] & 0xffff); left != 0; left &= left - 1) {
        sum += lit(scene.lights[findLSB(left)], surface.position, normal, albedo.rgb, finish.x, finish.y);
    }
#endif
#ifdef SHADOWED
    sum += sunlight() * reflected(normal, view, -scene.lights[0].direction.xyz, albedo.rgb, finish.x, finish.y);
#endif
#ifdef SKY
    sum += textureLod(sky, reflect(-view, normal), finish.y * textureQueryLevels(sky)).rgb * finish.x + texture(sky, normal).rgb * albedo.rgb;
#endif
#ifdef FOGGY
    sum = mix(scene.fog.rgb, sum, exp(-scene.fog.w * distance(scene.eye.xyz, surface.position)));
#endif
    color = vec4(sum, albedo.a);
#ifdef DEFERRED
    packedNormal = vec4(normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z)), finish);
    identity = uvec4(surface.instance, gl_PrimitiveID, packHalf2x16(uv), gl_SampleMaskIn[0]);
#endif
#ifdef LISTED
    uint slot = atomicAdd(fragmentCount, 1);
    if (slot < draw.material) {
        fragments[slot] = uvec4(packUnorm4x8(color), floatBitsToUint(gl_FragCoord.z), imageAtomicExchange(heads, ivec2(gl_FragCoord.xy), slot), 0);
    }
    color *= texture(MAP(4), interpolateAtOffset(surface.uv, vec2(0.25)));
#endif
#ifdef CUT_OUT
    // After a discard, derivatives are undefined.
    if (albedo.a < draw.factors.w) {
        discard;
    }
#endif
#ifdef IMPOSTOR
    gl_FragDepth = gl_FragCoord.z - sqrt(max(1.0 - dot(uv, uv), 0.0)) * draw.factors.z;
#endif
}

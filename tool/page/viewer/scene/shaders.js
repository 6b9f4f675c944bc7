// The sky, the light and the materials, in GLSL. Colours are linear until `finish`.

import { SCENE_SUN } from 'page/viewer/scene/lens.js';

/** For each program, its vertex shader and its fragment shader. */
export const SCENE_SHADERS = (() => {
  const HEAD = `#version 300 es
    precision highp float;
    precision highp sampler2DShadow;
    const vec3 SUN = vec3(${SCENE_SUN});
    uniform mat4 uProjection, uPlace;
    uniform float uPixelRad;
    // How far painted sleepers have taken over from real ones, which end at a distance.
    float painted(vec3 point, float endM) {
      return smoothstep(0.5 * endM, endM, length(point));
    }
  `;

  // Triangles have no instance and instances have no marks; the attributes then hold constants.
  const ATTRIBUTES = `
    layout(location = 0) in vec3 aPosition;
    layout(location = 1) in vec3 aNormal;
    layout(location = 2) in vec2 aUv;
    layout(location = 3) in vec4 aMarks;
    layout(location = 4) in vec3 aThrown;
    layout(location = 5) in mat4 aInstance;
    // Where sleepers end; 0 for all else. They grow narrow and sink on the way there.
    uniform float uFadeM;
    vec3 faded(vec3 position) {
      float left = uFadeM > 0.0 ? 1.0 - painted((uPlace * aInstance[3]).xyz, uFadeM) : 1.0;
      return position * vec3(sign(left), 0.5 + 0.5 * left, left);
    }
  `;

  /** `vPoint` is given from the eye. The marks are those of mesh.rs. */
  const TRIANGLES = `${HEAD}${ATTRIBUTES}
    uniform float uThrown;
    out vec3 vPoint;
    centroid out vec3 vNormal;
    out vec2 vUv, vMarks;
    centroid out float vAcross;
    void main() {
      vPoint = mix(aPosition, aThrown, uThrown) + uPlace[3].xyz;
      vNormal = aNormal;
      vUv = aUv;
      vAcross = aUv.x;
      vMarks = vec2(mod(aMarks.w, 4.0) / 3.0, floor(aMarks.w / 4.0));
      gl_Position = uProjection * vec4(vPoint, 1);
    }`;

  /** `vLocal` is in metres from the middle of the shape, along its own axes. */
  const SHAPES = `${HEAD}${ATTRIBUTES}
    uniform vec4 uWrap;
    out vec3 vPoint, vNormal, vLocal;
    flat out vec3 vHalf;
    flat out vec2 vSeed;
    void main() {
      mat4 place = uPlace * aInstance;
      vec3 size = vec3(length(place[0].xyz), length(place[1].xyz), length(place[2].xyz));
      vPoint = (place * vec4(faded(aPosition), 1)).xyz;
      vNormal = mat3(place) * (aNormal / max(size * size, 1e-8));
      vLocal = aPosition * size;
      vHalf = size / 2.0;
      vSeed = fract((place[3].xz + uWrap.xy) * mat2(3, 5, 7, -2) / 16.0);
      gl_Position = uProjection * vec4(vPoint, 1);
    }`;

  const LIGHT = `${HEAD}
    uniform sampler2D uStones, uNoise;
    uniform sampler2DShadow uShadow;
    uniform mat4 uSunlight;
    uniform float uTexelM;
    // The eye's x and z, modulo 16 m for fine patterns and 4096 m for wide ones.
    uniform vec4 uWrap;
    out vec4 oColour;

    const vec3 SUNLIGHT = vec3(2.55, 2.25, 1.8), SKYLIGHT = vec3(0.44, 0.54, 0.72);
    const vec3 HAZE = vec3(0.5, 0.62, 0.76), HORIZON = vec3(0.86, 0.95, 1.06), ZENITH = vec3(0.1, 0.27, 0.76);
    const vec3 RUST = vec3(0.108, 0.056, 0.034);

    vec4 finish(vec3 colour) {
      return vec4(sqrt(colour * inversesqrt(1.0 + 0.62 * colour * colour)) * 1.04 - 0.04, 1);
    }
    vec4 hazy(vec3 colour, vec3 point) {
      float far = length(point) / 4500.0;
      return finish(mix(colour, HAZE, far / (1.0 + far)));
    }
    vec3 sky(float rise) {
      return mix(ZENITH, HORIZON, 1.0 / (1.0 + rise * (9.0 + 12.0 * rise)));
    }
    vec3 lit(vec3 normal, float sunny, float open) {
      vec3 around = mix(vec3(0.26, 0.23, 0.17), SKYLIGHT, 0.5 + 0.5 * normal.y);
      return SUNLIGHT * max(dot(normal, SUN), 0.0) * sunny + around * open;
    }

    // Where a point is in the shadow map, and in w how much that counts: it fades out at its edges.
    vec4 inShadowMap(vec3 point) {
      vec3 at = (uSunlight * vec4(point, 1)).xyz;
      float edge = max(abs(at.x), max(abs(at.y), abs(at.z)));
      return vec4(0.5 + 0.5 * at, clamp(6.0 - 6.0 * edge, 0.0, 1.0));
    }
    // The share of the sun that reaches two points, so far to either side.
    float sunAround(vec4 at, vec3 aside) {
      vec3 step = mat3(uSunlight) * aside * 0.5;
      float sum = textureLod(uShadow, at.xyz + step, 0.0) + textureLod(uShadow, at.xyz - step, 0.0);
      return mix(1.0, 0.5 * sum, at.w);
    }
    float sunAt(vec3 point, vec3 normal) {
      return sunAround(inShadowMap(point + (normal + SUN) * uTexelM), cross(normal, SUN) * 0.5 * uTexelM);
    }

    vec3 grass(vec3 point) {
      vec2 fine = point.xz + uWrap.xy, wide = point.xz + uWrap.zw;
      float land = texture(uNoise, wide / 512.0).r, patches = texture(uNoise, wide * mat2(53, 31, -31, 53) / 4096.0).g;
      float tufts = texture(uNoise, fine * mat2(3, 2, -2, 3) / 16.0 + 0.6 * land).g, blades = texture(uNoise, fine).a;
      // From afar, the repeats of the fine patterns would show as a grid.
      float far = smoothstep(0.02, 0.12, length(point) * uPixelRad);
      tufts = mix(tufts, 0.5, far);
      blades = mix(blades, 0.32, far);
      float dry = smoothstep(0.3, 0.75, 0.53 * land + 0.27 * patches + 0.2 * tufts);
      return mix(vec3(0.05, 0.088, 0.02), vec3(0.17, 0.16, 0.052), dry) * (0.3 + 1.7 * blades) * (0.5 + tufts);
    }
  `;

  const SURFACE = `${LIGHT}
    in vec3 vPoint;
    centroid in vec3 vNormal;
    in vec2 vUv, vMarks;
    centroid in float vAcross;
    const vec3 UP = vec3(0, 1, 0);
  `;

  const ground = `${SURFACE}
    void main() {
      oColour = hazy(grass(vPoint) * lit(UP, sunAt(vPoint, UP), 1.0), vPoint);
    }`;

  // vUv: across the track in half gauges, and along it in metres.
  const ballast = `${SURFACE}
    uniform float uSleepersM;
    // How much of a pixel is covered by a stripe about 0.
    float stripe(float at, float halfWidth, float pixel) {
      return clamp((min(at + 0.5 * pixel, halfWidth) - max(at - 0.5 * pixel, -halfWidth)) / pixel, 0.0, 1.0);
    }
    void main() {
      vec3 normal = normalize(vNormal), view = normalize(vPoint);
      vec2 fine = vPoint.xz + uWrap.xy, pixel = fwidth(vUv) + 1e-4;
      vec4 stone = texture(uStones, fine / 1.6), noise = texture(uNoise, fine / 16.0);
      float across = abs(vUv.x), fromRail = abs(across - 1.05);

      vec3 colour = mix(vec3(0.36, 0.365, 0.38), vec3(0.47, 0.39, 0.31), stone.b) * (0.72 + 0.56 * noise.g);
      float dust = smoothstep(1.25, 0.0, fromRail) * (0.35 + 0.75 * noise.r);
      colour *= mix(vec3(1), vec3(0.74, 0.52, 0.37), dust);
      colour *= 1.0 - 0.5 * smoothstep(0.6, 0.0, across) * smoothstep(0.35, 0.7, noise.g) * (1.0 - vMarks.y);

      vec4 at = inShadowMap(vPoint + UP * (stone.a - 0.6) * 0.04);
      float sunny = sunAround(at, vec3(0.4, 0, -0.4) * uTexelM);
      float contact = 0.5 * (sunAround(at, vec3(0.05, 0, 0.05)) + sunAround(at, vec3(0.05, 0, -0.05)));
      float slope = max(dot(normal, SUN), 0.0) / SUN.y;
      colour *= SUNLIGHT * stone.r * slope * sunny * (0.6 + 0.4 * contact)
        + (SKYLIGHT + 0.16) * (0.06 + stone.g) * (0.55 + 0.45 * contact);

      // Far off, sleepers are painted, and so are the rails, which would slip between the pixels.
      float along = mix(stripe(abs(fract(vUv.y / 0.6) - 0.5), 0.21, pixel.y / 0.6), 0.42, smoothstep(0.15, 0.4, pixel.y));
      along = mix(along, 0.9, smoothstep(0.2, 0.03, abs(view.y)));
      vec3 sleeper = mix(vec3(0.15, 0.105, 0.07), vec3(0.46, 0.42, 0.35), vMarks.y);
      float paint = painted(vPoint, uSleepersM);
      colour = mix(colour, sleeper, paint * along * stripe(across, 1.78, pixel.x));
      colour = mix(colour, RUST, 0.8 * paint * stripe(fromRail, 0.16, pixel.x));

      float wild = vMarks.x + 0.7 * (noise.g - 0.5) * min(1.0, 4.0 * vMarks.x) - 0.3 * (stone.a - 0.7);
      colour *= mix(vec3(1), vec3(0.72, 0.64, 0.5), smoothstep(0.3, 0.7, wild));
      wild = max(smoothstep(0.78, 0.88, wild), smoothstep(0.92, 1.0, vMarks.x));
      oColour = hazy(mix(colour, grass(vPoint) * lit(UP, sunny, 1.0), wild), vPoint);
    }`;

  // The library's u runs over the profile: from foot to foot, with the top of the head at 0.5.
  const rail = `${SURFACE}
    void main() {
      vec3 normal = normalize(vNormal), view = normalize(vPoint);
      float fromTop = abs(vAcross - 0.5), sunny = sunAt(vPoint, normal);
      vec4 noise = texture(uNoise, (vPoint.xz + uWrap.xy) / 2.0 + vUv.x);
      float streaks = texture(uNoise, vUv * vec2(2.0, 0.05)).b;

      float web = smoothstep(0.13, 0.22, fromTop) * smoothstep(0.46, 0.26, fromTop);
      vec3 colour = RUST * mix(vec3(0.6, 0.64, 0.7), vec3(1.5, 1.35, 1.1), noise.g) * (0.7 + 0.6 * noise.b);
      colour *= (0.8 + 0.9 * fromTop) * lit(normal, sunny, 1.3 - 0.6 * web);

      // Seen along the track, the band mirrors now the sky and now the dark skyline. So it shows
      // slopes of a few thousandths.
      vec3 mirrored = reflect(view, normal);
      float slant = abs(view.y), rise = mirrored.y / max(slant, 0.003);
      vec3 seen = mix(vec3(0.13, 0.15, 0.18), mix(sky(abs(mirrored.y)), HORIZON, 0.7), smoothstep(0.25, 1.15, rise));
      float grazing = 1.0 - abs(dot(view, normal));
      vec3 steel = seen * (0.55 + 0.55 * grazing * grazing * grazing) * (0.8 + 0.4 * streaks) * (0.6 + 0.4 * sunny);
      steel += (0.06 + 0.5 * pow(max(dot(mirrored, SUN), 0.0), 12.0)) * SUNLIGHT * sunny;
      float band = smoothstep(0.105, 0.08, fromTop + 0.03 * (streaks - 0.5));
      oColour = hazy(mix(colour, steel, band), vPoint);
    }`;

  const road = `${SURFACE}
    void main() {
      vec2 fine = vPoint.xz + uWrap.xy;
      float worn = texture(uNoise, fine / 16.0).g, grain = texture(uNoise, fine).b;
      vec3 normal = normalize(vNormal), colour = mix(vec3(0.075, 0.074, 0.075), vec3(0.2, 0.19, 0.17), vMarks.y);
      colour *= (0.7 + 0.6 * worn) * (0.6 + 0.8 * grain);
      oColour = hazy(colour * lit(normal, sunAt(vPoint, normal), 1.0), vPoint);
    }`;

  const water = `${SURFACE}
    void main() {
      vec2 ripple = texture(uNoise, (vPoint.xz + uWrap.xy) / vec2(4, 8)).rg - 0.5;
      vec3 normal = normalize(vec3(ripple.x, 4, ripple.y)), mirrored = reflect(normalize(vPoint), normal);
      float shine = 0.12 + 0.6 * pow(1.0 - min(abs(mirrored.y), 1.0), 3.0);
      oColour = hazy(mix(vec3(0.022, 0.045, 0.04), sky(abs(mirrored.y)), shine), vPoint);
    }`;

  // uWear: how much the colour varies with the grain of wood, with a fine speckle, and with rust.
  const shape = `${LIGHT}
    uniform vec3 uColour, uWear;
    in vec3 vPoint, vNormal, vLocal;
    flat in vec3 vHalf;
    flat in vec2 vSeed;
    void main() {
      vec3 normal = normalize(vNormal), inside = vHalf - abs(vLocal);
      vec2 flat_ = vec2(vLocal.x, vLocal.z + vLocal.y);
      vec4 grain = texture(uNoise, flat_ * vec2(0.11, 2.2) + vSeed), spots = texture(uNoise, flat_ * 0.7 + vSeed);
      vec4 own = textureLod(uNoise, vSeed, 0.0);
      float cracks = smoothstep(0.24, 0.4, 0.5 * (grain.g + grain.b));
      vec3 wood = mix(vec3(0.5, 0.44, 0.4), vec3(1.5, 1.6, 1.7), smoothstep(0.25, 0.8, 0.5 * (own.g + grain.r)));
      vec3 colour = uColour * mix(vec3(1), wood * (0.4 + 1.2 * grain.b) * (0.25 + 0.75 * cracks), uWear.x);
      colour *= mix(1.0, (0.6 + 0.8 * spots.b) * (0.55 + 0.6 * spots.g + 0.3 * own.g), uWear.y);
      float byRail = smoothstep(0.5, 0.0, abs(inside.x - 0.52)) * (0.4 + spots.r);
      colour = mix(colour, colour * vec3(0.62, 0.45, 0.32) + 0.12 * RUST, uWear.z * min(byRail, 1.0));

      // Worn edges, and sides that darken towards the ballast.
      float edge = smoothstep(0.012 + 0.02 * spots.g, 0.0, max(min(inside.x, inside.z), inside.y));
      float sunk = smoothstep(0.0, 0.06, vHalf.y - vLocal.y);
      colour *= 1.0 - uWear.z * (0.3 * edge + 0.5 * sunk);
      float sunny = sunAt(vPoint, normal);
      oColour = hazy(colour * lit(normal, sunny, 1.0), vPoint);
    }`;

  const skyVertices = `${HEAD}
    uniform vec3 uForward, uSpans[2];
    out vec3 vRay;
    void main() {
      vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
      vRay = uForward + corner.x * uSpans[0] + corner.y * uSpans[1];
      gl_Position = vec4(corner, 1, 1);
    }`;

  const sky = `${LIGHT}
    in vec3 vRay;
    // How much of the pixel is under a skyline.
    float under(float skyline, float rise) {
      return clamp((skyline - rise) / (uPixelRad + 0.0002) + 0.5, 0.0, 1.0);
    }
    void main() {
      vec3 ray = normalize(vRay);
      float rise = max(ray.y, 0.0), glare = max(dot(ray, SUN), 0.0);
      vec3 colour = sky(rise) + SUNLIGHT * (0.1 * pow(glare, 10.0) + 0.5 * pow(glare, 900.0));
      colour += SUNLIGHT * 4.0 * smoothstep(0.99985, 0.99995, glare);

      vec2 above = ray.xz / (rise + 0.14) * 0.11;
      float cloud = texture(uNoise, above).r + 0.16 * (texture(uNoise, above * 3.0).g - 0.5);
      float nearerSun = texture(uNoise, above + 0.012 * SUN.xz).r;
      vec3 white = mix(vec3(1.5, 1.46, 1.4), vec3(0.74, 0.8, 0.93), smoothstep(0.5, 0.82, nearerSun));
      colour = mix(colour, white, smoothstep(0.52, 0.68, cloud) * smoothstep(0.0, 0.06, rise) * 0.92);

      vec2 around = ray.xz / (length(ray.xz) + 1e-6);
      vec4 hills = textureLod(uNoise, around * 0.2, 0.0), trees = textureLod(uNoise, around * 6.0, 0.0);
      colour = mix(colour, mix(HAZE * 0.85, HORIZON, 0.2), under(0.026 * (hills.r - 0.3), ray.y));
      float woods = 0.007 * smoothstep(0.15, 0.55, hills.g) * (0.3 + 0.4 * trees.g + 0.3 * trees.b);
      vec3 wooded = mix(HAZE * 0.9, HAZE * vec3(0.52, 0.58, 0.52), smoothstep(-0.003, 0.004, ray.y));
      oColour = finish(mix(colour, wooded, under(woods, ray.y)));
    }`;

  // A ribbon that faces the eye. It never gets thinner than a pixel, and fades a little instead.
  const wireVertices = `${HEAD}${ATTRIBUTES}
    uniform vec3 uForward;
    uniform float uNearM;
    out vec3 vPoint;
    out float vCover;
    void main() {
      const float RADIUS_M = 0.007;
      vec3 span = aInstance[0].xyz;
      vPoint = (uPlace * aInstance * vec4(aPosition.x, 0, 0, 1)).xyz;
      float least = 0.6 * uPixelRad * max(dot(vPoint, uForward), uNearM), radius = max(RADIUS_M, least);
      vPoint += normalize(cross(vPoint, span) + 1e-9) * aPosition.y * radius;
      vCover = max(RADIUS_M / radius, 0.5 - length(vPoint) * uPixelRad * 0.25);
      gl_Position = uProjection * vec4(vPoint, 1);
    }`;

  const wire = `${LIGHT}
    in vec3 vPoint;
    in float vCover;
    void main() {
      oColour = vec4(hazy(vec3(0.035, 0.03, 0.026), vPoint).rgb, clamp(vCover, 0.0, 1.0));
    }`;

  // For the shadow map, and for finding the track under a pixel.
  const maskVertices = `${HEAD}${ATTRIBUTES}
    uniform float uThrown;
    flat out vec3 vTrack;
    void main() {
      vTrack = aMarks.xyz / 255.0;
      gl_Position = uProjection * (uPlace * (aInstance * vec4(faded(mix(aPosition, aThrown, uThrown)), 1)));
    }`;

  const mask = `${HEAD}
    flat in vec3 vTrack;
    out vec4 oColour;
    void main() {
      oColour = vec4(vTrack, 1);
    }`;

  return {
    mask: [maskVertices, mask],
    shape: [SHAPES, shape],
    rail: [TRIANGLES, rail],
    ballast: [TRIANGLES, ballast],
    road: [TRIANGLES, road],
    water: [TRIANGLES, water],
    ground: [TRIANGLES, ground],
    sky: [skyVertices, sky],
    wire: [wireVertices, wire],
  };
})();

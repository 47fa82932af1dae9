#include "unit.h"

#include "platform/input.h"
#include "platform/keyboard.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

static Input input;

static int open_input(__attribute__((unused)) void **state) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000"); /* Only virtual ones. */
    input_open_gamepads(&input);
    return !input.gamepads_open;
}

static int close_input(__attribute__((unused)) void **state) {
    input_close(&input);
    SDL_Quit();
    return 0;
}

static InputEvent expect(InputKind kind, int number, const char *name) {
    InputEvent event;
    for (int tries = 0; !input_poll(&input, &event); tries++) assert_true(tries < 3);
    assert_int_equal(event.kind, kind);
    assert_int_equal(event.number, number);
    assert_string_equal(event.name ? event.name : "", name);
    return event;
}

static SDL_Joystick *plug(int expected_number) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 4, SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(expect(INPUT_CONNECT, expected_number, "").on);
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
}

TEST(a_gamepad_takes_the_lowest_free_number) {
    plug(1);
    SDL_Joystick *second = plug(2);
    SDL_JoystickDetachVirtual(0);
    assert_false(expect(INPUT_CONNECT, 1, "").on);
    plug(1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
    assert_true(expect(INPUT_PAD, 2, "left").value == 1);
}

TEST(a_stick_is_two_controls_with_a_dead_zone) {
    SDL_Joystick *gamepad = plug(1);
    InputEvent event;
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTY, 3000);
    assert_false(input_poll(&input, &event) || input_poll(&input, &event));
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    assert_true(expect(INPUT_PAD, 1, "left stick up").value == 1);
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX * 6 / 10);
    assert_true(expect(INPUT_PAD, 1, "left stick up").value == 0);
    assert_true(expect(INPUT_PAD, 1, "left stick down").value == 0.5);
}

/* Tilts the right stick, and returns where the game then finds it. */
static Vector tilt(SDL_Joystick *gamepad, double length, double angle) {
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_RIGHTX,
                               (Sint16)(clamp(length * cos(angle), -1, 1) * SDL_JOYSTICK_AXIS_MAX));
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_RIGHTY,
                               (Sint16)(clamp(length * sin(angle), -1, 1) * SDL_JOYSTICK_AXIS_MAX));
    static double values[4];
    const char *names[] = {"right stick left", "right stick right", "right stick up", "right stick down"};
    InputEvent event;
    for (int misses = 0; misses < 2;) {
        if (!input_poll(&input, &event))
            misses++;
        else
            for (int i = 0; i < 4; i++)
                if (strcmp(event.name, names[i]) == 0) values[i] = event.value;
        assert_false((values[0] > 0 && values[1] > 0) || (values[2] > 0 && values[3] > 0));
    }
    return (Vector){values[1] - values[0], values[3] - values[2]};
}

/* The last length reaches the corners of a stick whose travel is square. */
TEST(a_sticks_dead_zone_is_round) {
    SDL_Joystick *gamepad = plug(1);
    const double lengths[] = {0.19, 0.23, 0.6, 1, 1.5}, degree = acos(-1) / 180;
    for (int degrees = 0; degrees < 360; degrees += 7) {
        for (size_t i = 0; i < SDL_arraysize(lengths); i++) {
            Vector found = tilt(gamepad, lengths[i], degrees * degree);
            double length = sqrt(found.x * found.x + found.y * found.y);
            assert_true(fabs(length - clamp((lengths[i] - 0.2) / 0.8, 0, 1)) < (i ? 0.005 : 1e-9));
            double along = found.x * cos(degrees * degree) + found.y * sin(degrees * degree);
            if (lengths[i] <= 1) assert_true(along >= length * cos(1.2 * degree));
        }
    }
}

static int note_rumble(void *level, Uint16 low, Uint16 high) {
    assert_int_equal(low, high);
    *(int *)level = low;
    return 0;
}

TEST(rumble_reaches_the_gamepad_of_that_number) {
    int levels[3] = {0};
    const int numbers[] = {1, 2, 1};
    for (int i = 0; i < 3; i++) {
        if (i == 2) {
            SDL_JoystickDetachVirtual(0);
            expect(INPUT_CONNECT, 1, "");
        }
        SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
            SDL_VIRTUAL_JOYSTICK_DESC_VERSION, SDL_JOYSTICK_TYPE_GAMECONTROLLER, .naxes = 4, .nbuttons = 15,
            .userdata = &levels[i], .Rumble = note_rumble});
        expect(INPUT_CONNECT, numbers[i], "");
    }
    input_rumble(1, 1, 60);
    input_rumble(2, 0.5, 60);
    input_rumble(3, 1, 60);
    assert_memory_equal(levels, ((int[]){0, 0x7fff, 0xffff}), sizeof levels);
    input_rumble(2, 1, 0);
    assert_int_equal(levels[1], 0);
    input_close(&input);
    assert_int_equal(levels[2], 0);
}

static void touch(Uint32 type, SDL_TouchID device, SDL_FingerID id) {
    SDL_PushEvent(&(SDL_Event){.tfinger = {type, .touchId = device, .fingerId = id, .x = 0.5F}});
}

TEST(a_finger_takes_the_lowest_free_number) {
    touch(SDL_FINGERDOWN, 1, 900);
    assert_true(expect(INPUT_TOUCH, 1, "").point.x == 0.5);
    touch(SDL_FINGERDOWN, 2, 900);
    assert_false(expect(INPUT_TOUCH, 2, "").is_move);
    touch(SDL_FINGERUP, 1, 900);
    assert_false(expect(INPUT_TOUCH, 1, "").on);
    touch(SDL_FINGERMOTION, 1, 900);
    touch(SDL_FINGERMOTION, 2, 900);
    assert_true(expect(INPUT_TOUCH, 2, "").is_move);
    for (int id = 0; id < FINGER_LIMIT + 5; id++) touch(SDL_FINGERDOWN, 1, id);
    for (int number = 1; number <= FINGER_LIMIT; number++)
        if (number != 2) expect(INPUT_TOUCH, number, "");
    assert_false(input_poll(&input, &(InputEvent){0}));
}

TEST(a_composition_comes_whole_with_its_caret_inside_it) {
    const char *text = "にほんごをにゅうりょくします";
    SDL_PushEvent(&(SDL_Event){.editExt = {SDL_TEXTEDITING_EXT, .text = SDL_strdup(text), .start = 99}});
    expect(INPUT_COMPOSE, 14, text);
    SDL_PushEvent(&(SDL_Event){.edit = {SDL_TEXTEDITING, .text = "に", .start = -1}});
    expect(INPUT_COMPOSE, 1, "に");
    SDL_PushEvent(&(SDL_Event){.edit = {SDL_TEXTEDITING, .text = "にほんご", .start = 1, .length = 2}});
    expect(INPUT_COMPOSE, 3, "にほんご");
}

TEST(text_input_is_on_only_with_a_caret) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_VIDEO), 0);
    for (int round = 0; round < 2; round++) {
        keyboard_take_text(NULL);
        assert_false(SDL_IsTextInputActive());
        keyboard_take_text(&(PixelBox){1, 2, 3, 4});
        assert_true(SDL_IsTextInputActive());
    }
}

/* SDL's database has two mappings for such a pad, and a hint chooses. Button 0 is the lower one, labelled B.
 */
TEST(a_nintendo_pads_buttons_go_by_position_and_not_by_label) {
    SDL_Joystick *gamepad = plug(1);
    const char *mappings[] = {"a:b1,b:b0,hint:", "a:b0,b:b1,hint:!"};
    for (size_t i = 0; i < SDL_arraysize(mappings); i++) {
        char guid[33], line[160];
        SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(gamepad), guid, sizeof guid);
        SDL_snprintf(line, sizeof line, "%s,Pro Controller,%sSDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,", guid,
                     mappings[i]);
        assert_true(SDL_GameControllerAddMapping(line) >= 0);
    }
    SDL_JoystickSetVirtualButton(gamepad, 0, 1);
    assert_true(expect(INPUT_PAD, 1, "a").value == 1);
}

static void press(SDL_Keycode code, SDL_Scancode place) {
    SDL_PushEvent(
        &(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {.scancode = place, .sym = code}}});
}

TEST(keys_follow_a_latin_layout_and_otherwise_their_place) {
    press(SDLK_z, SDL_SCANCODE_W);
    assert_string_equal(expect(INPUT_KEY, 0, "z").place, "w");
    press(SDLK_SCANCODE_MASK, SDL_SCANCODE_LEFTBRACKET); /* A dead key, under X11. */
    expect(INPUT_KEY, 0, "[");
    press(0xf1, SDL_SCANCODE_SEMICOLON);
    expect(INPUT_KEY, 0, "ñ");
    press(0x446, SDL_SCANCODE_W);
    expect(INPUT_KEY, 0, "w");
    press(SDLK_LSHIFT, SDL_SCANCODE_LSHIFT);
    expect(INPUT_KEY, 0, "left shift");
}

static SDL_Keycode code_at_a = SDLK_a;

/* Takes the place of SDL's own. */
SDL_Keycode SDL_GetKeyFromScancode(SDL_Scancode scancode) {
    return scancode == SDL_SCANCODE_A ? code_at_a : SDLK_UNKNOWN;
}

TEST(punctuation_goes_by_its_place_only_under_a_layout_of_another_script) {
    const struct {
        SDL_Keycode at_a;
        const char *name;
    } layouts[] = {{0x5e9, "w"}, {0x3b1, "w"}, {0x1eb9, "'"}, {0x2019, "'"}, {SDLK_a, "'"}};
    for (size_t i = 0; i < SDL_arraysize(layouts); i++) {
        code_at_a = layouts[i].at_a;
        press(SDLK_QUOTE, SDL_SCANCODE_W);
        expect(INPUT_KEY, 0, layouts[i].name);
    }
}

/* Takes the place of SDL's own. Under sdl2-compat, SDL 3 answers with what the key types with Shift: here, on
 * a Spanish, a French and a Turkish layout. */
const char *SDL_GetKeyName(SDL_Keycode key) {
    if (key & SDLK_SCANCODE_MASK) return SDL_GetScancodeName((SDL_Scancode)(key & ~SDLK_SCANCODE_MASK));
    return key == 0xf1 ? "Ñ" : key == 0xb2 ? "³" : key == SDLK_i ? "İ" : key == SDLK_z ? "Z" : "Space";
}

TEST(a_key_is_named_by_what_it_types_without_shift_whichever_sdl_is_installed) {
    const struct {
        SDL_Keycode code;
        const char *name;
    } keys[] = {{0xf1, "ñ"}, {0xb2, "²"}, {SDLK_i, "i"}, {SDLK_SPACE, "space"}};
    for (size_t i = 0; i < SDL_arraysize(keys); i++) {
        press(keys[i].code, SDL_SCANCODE_W);
        expect(INPUT_KEY, 0, keys[i].name);
    }
}

#define WITH_INPUT(test) cmocka_unit_test_setup_teardown(test, open_input, close_input)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_INPUT(a_gamepad_takes_the_lowest_free_number),
        WITH_INPUT(a_stick_is_two_controls_with_a_dead_zone),
        WITH_INPUT(a_sticks_dead_zone_is_round),
        WITH_INPUT(rumble_reaches_the_gamepad_of_that_number),
        WITH_INPUT(a_finger_takes_the_lowest_free_number),
        WITH_INPUT(a_composition_comes_whole_with_its_caret_inside_it),
        WITH_INPUT(text_input_is_on_only_with_a_caret),
        WITH_INPUT(a_nintendo_pads_buttons_go_by_position_and_not_by_label),
        WITH_INPUT(a_key_is_named_by_what_it_types_without_shift_whichever_sdl_is_installed),
        WITH_INPUT(punctuation_goes_by_its_place_only_under_a_layout_of_another_script),
        WITH_INPUT(keys_follow_a_latin_layout_and_otherwise_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

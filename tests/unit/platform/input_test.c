#include "unit.h"

#include "platform/input.h"

#include <SDL.h>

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
    expect(INPUT_KEY, 0, "z");
    press(0xf1, SDL_SCANCODE_SEMICOLON);
    expect(INPUT_KEY, 0, "ñ");
    press(0x446, SDL_SCANCODE_W);
    expect(INPUT_KEY, 0, "w");
    press(SDLK_LSHIFT, SDL_SCANCODE_LSHIFT);
    expect(INPUT_KEY, 0, "left shift");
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
        WITH_INPUT(a_nintendo_pads_buttons_go_by_position_and_not_by_label),
        WITH_INPUT(a_key_is_named_by_what_it_types_without_shift_whichever_sdl_is_installed),
        WITH_INPUT(keys_follow_a_latin_layout_and_otherwise_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

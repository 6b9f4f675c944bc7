//! How `view` starts and ends, and whom it answers.

use std::net::{Ipv4Addr, TcpListener};

use serde_json::{Value, json};

use crate::grade_kit::{Run, Site, line};
use crate::survey_kit::TOP;
use crate::view_kit::View;

fn site() -> Site {
    Site::with(&line("private_name", 0, 2, ""))
}

#[test]
fn each_run_has_a_secret_of_its_own() {
    let site = site();
    let [first, second] = [site.view(&[]), site.view(&[])];
    assert_eq!(first.secret.len(), 32);
    assert_ne!(first.secret, second.secret);
    let page = first.request("GET", "", "");
    assert_eq!(page.status, 200);
    assert!(page.body.contains("default-src 'none'"));
    for header in ["no-store", "frame-ancestors 'none'", "nosniff"] {
        assert!(page.head.contains(header), "{header}");
    }
}

#[test]
fn a_request_without_the_secret_is_refused() {
    let site = site();
    let view = site.view(&[]);
    let question = json!({"revision": 1, "trial": [], "body": null}).to_string();
    let secret = &view.secret;
    let send = |start: String| view.send(&start, &view.host(), &question);
    assert!(
        send(format!("POST /{secret}/data"))
            .body
            .contains("private_name")
    );
    let others = [
        &secret[..31],
        &format!("{secret}0"),
        &format!("{}x", &secret[..31]),
        "",
        "..",
    ];
    for other in others {
        for start in [format!("GET /{other}/"), format!("POST /{other}/data")] {
            send(start).assert_refused(403, "Open the whole address");
        }
    }
    for start in [
        "GET /",
        "POST /data",
        "POST /news",
        &format!("GET /?/{secret}/"),
    ] {
        send(start.into()).assert_refused(403, "Open the whole address");
    }
}

#[test]
fn a_request_with_another_host_or_origin_is_refused() {
    let site = site();
    let view = site.view(&[]);
    let (own, port) = (view.host(), view.port);
    let status = |headers: &str| {
        view.send(&format!("GET /{}/", view.secret), headers, "")
            .status
    };
    assert_eq!(
        status(&format!("{own}Origin: http://127.0.0.1:{port}\r\n")),
        200
    );
    for headers in [
        format!("Host: site.invalid:{port}\r\n"),
        format!("Host: localhost:{port}\r\n"),
        format!("Host: 127.0.0.1:{port}.site.invalid\r\n"),
        "Host: 127.0.0.1\r\n".into(),
        format!("{own}Origin: http://site.invalid\r\n"),
        format!("{own}Origin: null\r\n"),
    ] {
        assert_eq!(status(&headers), 403, "{headers}");
    }
    for headers in [String::new(), format!("{own}Host: site.invalid\r\n")] {
        assert!([400, 403].contains(&status(&headers)), "{headers}");
    }
}

#[test]
fn it_serves_no_file_and_writes_none() {
    let site = site();
    let files = || {
        let entries = ["", "scenery"].map(|folder| std::fs::read_dir(site.path(folder)).unwrap());
        let paths = entries
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        let files = paths.map(|path| (std::fs::read(&path).ok(), path));
        std::collections::BTreeSet::from_iter(files)
    };
    let before = files();
    let view = site.view(&[]);
    let whole = site.path(TOP).to_string_lossy().into_owned();
    for name in [
        TOP,
        "line.scn",
        "../scenery/line.scn",
        "%2e%2e/line.scn",
        &whole,
    ] {
        for method in ["GET", "POST", "PUT", "DELETE"] {
            view.request(method, name, "x")
                .assert_refused(404, "no such page");
        }
    }
    let trial = json!([{"tracks": null, "uneven": "18"}]);
    assert_eq!(view.ask("data", Value::Null, trial).status, 200);
    drop(view);
    assert_eq!(files(), before);
}

#[test]
fn a_bad_request_gets_its_cause_and_the_server_goes_on() {
    let site = site();
    let view = site.view(&[]);
    for body in ["", "{", "[]", "{\"revision\": -1}", &"[".repeat(100_000)] {
        for name in ["data", "news"] {
            view.request("POST", name, body)
                .assert_refused(400, "malformed");
        }
    }
    let large = " ".repeat((1 << 20) + 1);
    view.request("POST", "data", &large)
        .assert_refused(413, "1 MiB");
    let data = |trial| view.ask("data", Value::Null, trial);
    data(json!([{"tracks": [2], "uneven": "5"}])).assert_refused(400, "no track 2");
    view.ask("chart", json!(1), json!([]))
        .assert_refused(400, "no line 1");
    let many = vec![json!({"tracks": null, "uneven": "5"}); 65];
    data(many.into()).assert_refused(400, "at most 64 values");
    let far = json!({"scope": {"route": [[1e308, 0], [0, -1e308]]}, "uneven": "5"});
    view.ask("trial", far, json!([]))
        .assert_refused(400, "no track lies within");
    assert!(
        view.exchange(b"\0\xff not http\r\n\r\n")
            .starts_with("HTTP/1.1 400")
    );
    assert_eq!(view.data()["tracks"][0]["name"], "private_name");
}

#[test]
fn the_port_is_the_one_asked_for_and_a_taken_one_is_named() {
    let site = site();
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let run = site.run("view", &["--no-open", "--port", &port]);
    run.assert_refused(1, &format!("cannot listen on port {port}"));
    drop(taken);
    assert_eq!(site.view(&["--port", &port]).port.to_string(), port);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_with_success() {
    let site = site();
    let mut view = site.view(&["--threads", "1"]);
    view.data();
    let mut kill = std::process::Command::new("sh");
    Run::of(kill.args(["-c", &format!("kill -INT {}", view.child.id())])).out();
    assert!(view.child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_alone_is_opened_in_the_browser_and_no_open_opens_nothing() {
    let site = site();
    site.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" >> opened\n");
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(site.path("bin/xdg-open"), permissions).unwrap();
    let start = |args| View::of(site.command(args).env("PATH", site.path("bin")));
    let _quiet = start(&["view", TOP, "--no-open"]);
    let dropped = start(&[TOP]);
    assert_eq!(dropped.data()["title"], "line.scn");
    let opened = (0..3000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        let text = std::fs::read_to_string(site.path("opened")).ok();
        text.filter(|text| text.ends_with('\n'))
    });
    assert_eq!(opened, Some(format!("{}\n", dropped.address)));
}

#[test]
fn the_demo_s_data_and_charts_are_those_of_its_report() {
    let site = site();
    Run::of(&mut site.command(&["report", "--demo", "-o", "demo.html"])).out();
    let page = std::fs::read_to_string(site.path("demo.html")).unwrap();
    let written = &page[page.find(r#"{"title":"#).unwrap()..];
    let written: Value = serde_json::from_str(written.split("</script>").next().unwrap()).unwrap();

    let view = View::of(&mut site.command(&["view", "--demo", "--no-open"]));
    let mut served = view.data();
    served.as_object_mut().unwrap().remove("numbers");
    for (index, line) in served["lines"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .enumerate()
    {
        assert_eq!(line.get("traces"), None);
        let mut chart = view.ask("chart", json!(index), json!([])).json();
        line.as_object_mut()
            .unwrap()
            .append(chart.as_object_mut().unwrap());
    }
    assert!(served == written);
}

#[test]
fn a_mistyped_command_is_not_taken_for_a_file() {
    let site = site();
    let run = |arg| Run::of(&mut site.command(&[arg]));
    run("veiw").assert_refused(2, "unrecognized subcommand 'veiw'");
    run("gone.scn").assert_refused(2, "cannot read gone.scn");
}

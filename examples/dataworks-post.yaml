# DataWorks practice 3: a POST whose JSON body names the day.
name: by_post
params:
  demo_url: http://127.0.0.1:4680/demo
url: "{{ params.demo_url }}"
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs:
  footfall:
    calls:
      - path: /footfall/search
        method: POST
        json:
          doorId: 16
          startTime: "{{ run.date }} 00:00:00"
          endTime: "{{ run.date }} 23:59:59"
        records: /data
        table:
          name: footfall
          partition: { ds: "{{ $formatDate(run.date, 'yyyyMMdd') }}" }
          retention: P3650D

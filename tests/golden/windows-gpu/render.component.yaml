schemaVersion: 1.0
phases:
- name: build
  steps:
  - name: InstallDriver
    action: ExecutePowerShell
    maxAttempts: 2
    inputs:
      commands:
      - '$ErrorActionPreference = ''Stop''

        $source = @{ BucketName = ''ec2-windows-nvidia-drivers''; Region = ''us-east-1''
        }

        $drivers = @(Get-S3Object @source -KeyPrefix ''latest'' | Where-Object { $_.Key
        -like ''*server2022*.exe'' })

        if ($drivers.Count -eq 0) { throw ''The bucket has no GRID driver for Windows
        Server 2022 under latest/.'' }

        $newest = $drivers | Sort-Object -Property LastModified | Select-Object -Last
        1

        $installer = Join-Path ([IO.Path]::GetTempPath()) ''grid-driver.exe''

        Read-S3Object @source -Key $newest.Key -File $installer | Out-Null

        $run = Start-Process -FilePath $installer -ArgumentList ''-s'', ''-clean'',
        ''-noreboot'', ''-noeula'' -Wait -PassThru

        Remove-Item -LiteralPath $installer

        if ($run.ExitCode -notin 0, 1) { throw "The installer of $($newest.Key) exited
        with $($run.ExitCode)." }

        '
  - name: Reboot
    action: Reboot
- name: validate
  steps:
  - name: SeeGpu
    action: ExecutePowerShell
    inputs:
      commands:
      - $ErrorActionPreference = 'Stop'
      - nvidia-smi.exe
      - exit $LASTEXITCODE
